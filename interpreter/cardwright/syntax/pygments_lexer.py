"""Rule text for Pygments, which finds this lexer under the name `cardwright`."""

from collections.abc import Iterator
from itertools import accumulate

from pygments import token
from pygments.lexer import Lexer
from pygments.token import _TokenType

from cardwright.syntax.highlighting import Role, pieces

_TOKENS = {
    Role.KEYWORD: token.Keyword,
    Role.NAME: token.Name,
    Role.NUMBER: token.Number,
    Role.TEXT: token.String,
    Role.DESCRIPTION: token.String.Doc,
    Role.COMMENT: token.Comment,
    Role.SIGN: token.Punctuation,
    Role.DATA: token.Literal,
}


class CardwrightLexer(Lexer):
    name = "Cardwright"
    aliases = ["cardwright"]  # noqa: RUF012
    filenames = ["*.rules"]  # noqa: RUF012

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, _TokenType, str]]:
        starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        done = 0
        for piece in pieces(text):
            start = starts[piece.line - 1] + piece.column - 1
            if start > done:
                yield done, token.Text, text[done:start]
            is_call = piece.role is Role.NAME and text.startswith("(", start + len(piece.text))
            yield start, token.Name.Function if is_call else _TOKENS[piece.role], piece.text
            done = start + len(piece.text)
        if done < len(text):
            yield done, token.Text, text[done:]
