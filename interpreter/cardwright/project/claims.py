"""Who has patched what, so that two variants never change one thing unaware of each other."""

from cardwright.diagnostics import Note, Report, Span
from cardwright.project.files import File

#: A definition's kind and name.
Key = tuple[str, str]
_Claim = tuple[File, Span]


def described(key: Key) -> str:
    kind, name = key
    return f'"{name or kind}"' if name in ("", kind, "setup") else f'the {kind} "{name}"'


class Claims:
    def __init__(self, report: Report) -> None:
        self._report = report
        #: For each definition, who last patched each aspect of it. `*` is all of it.
        self._claims: dict[Key, dict[str, _Claim]] = {}

    def claim(self, file: File, key: Key, aspects: list[str], span: Span) -> bool:
        free = self.is_free(file, key, aspects, span)
        if free:
            self._claims.setdefault(key, {}).update(dict.fromkeys(aspects, (file, span)))
        return free

    def is_free(self, file: File, key: Key, aspects: list[str], span: Span) -> bool:
        """Reports a conflict if it is not."""
        claims = self._claims.get(key, {})
        for aspect in claims if "*" in aspects else ["*", *aspects]:
            if aspect in claims and not file.stands_on(claims[aspect][0]):
                self.conflict(key, (file, span), claims[aspect])
                return False
        return True

    def conflict(self, key: Key, later: _Claim, earlier: _Claim) -> None:
        one, two = earlier[0].title, later[0].title
        hint = f'to let {two} have the last word, add "use {earlier[0].stem}" to it'
        message = f"the variants {one} and {two} both change {described(key)}"
        self._report.error(message, later[1], hint, Note(f"{one} changes it here", earlier[1]))
