"""A first look at a file, for those who must not load the parser to take it."""

from pathlib import Path

from cardwright.limits import FILE_BYTES


def may_hold_scenarios(path: Path) -> bool:
    """Other programs have .rules files too. Without its zero bytes, UTF-16 reads as ASCII."""
    try:
        with path.open("rb") as file:
            data = file.read(FILE_BYTES)
    except OSError:
        data = b""
    in_place = path.absolute().parent.name == "scenarios"
    return in_place or b"scenario" in data.replace(b"\0", b"").lower()
