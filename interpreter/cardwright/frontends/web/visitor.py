"""One open page at a table, and what it has been sent so far."""

from attrs import Factory, define

from cardwright.frontends.web.connection import Connection


@define(eq=False)
class Visitor:
    connection: Connection
    #: See `chairs.holder_of`.
    holder: str
    is_host: bool
    #: The viewer and the revision that its news has followed, and to which step.
    followed: tuple[int, int] | None = None
    step: int = 0
    #: The gallery's art, once it has been sent.
    art: object = None
    #: The keys of the faces that it has been sent.
    faces: set[str] = Factory(set)
    #: A page is sent nothing unless its own view has changed, since even a message that said
    #: nothing new would tell that somebody had done something.
    last_view: str = ""
