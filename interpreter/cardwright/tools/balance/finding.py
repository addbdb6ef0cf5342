"""One thing that a run has found."""

from attrs import field, frozen

#: The weight of what a designer must see, or has asked for. It is never left out.
ALWAYS = 1.0


@frozen
class Finding:
    #: `fault` must be mended, `notice` deserves a look, and `plain` is for the record.
    level: str
    headline: str
    detail: str = ""
    #: How much it matters: roughly, the share of games that it is sure to decide or to spoil.
    weight: float = field(default=0, eq=False)
