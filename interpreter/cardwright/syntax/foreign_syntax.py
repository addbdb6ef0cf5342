"""Habits from other languages and from plain English, and what this language has in their place."""

STATEMENT_WORDS = (
    *("let", "set", "add", "subtract", "choose", "may", "require", "act", "say", "move", "attach"),
    *("shuffle", "reveal", "rule", "run", "answer", "stop", "cancel", "abandon", "end", "if"),
    *("else", "for", "repeat", "turn", "together", "each"),
)
DECLARATION_WORDS = (
    *("use", "option", "enum", "type", "zone", "variable", "card", "cards", "define", "effect"),
    *("action", "setup", "play", "before", "after", "instead", "forbid"),
    *("change", "replace", "wrap", "remove"),
)


def _for_each(words: dict[str, str]) -> dict[str, str]:
    return {habit: ours for habits, ours in words.items() for habit in habits.split()}


#: The first word of a line.
FIRST_WORDS = _for_each({
    "elif elsif elseif": "else if",
    "def function func fn": 'effect" or "define',
    "import include": "use",
    "when whenever on": 'after" or "before',
    "print log": "say",
    "var const": 'variable" or "let',
    "while": "repeat while",
    "until": "repeat until",
    "unless": "if not",
    "foreach": "for",
    "return": 'answer" or "stop',
    "break": "stop repeating",
    "class": "type",
    "otherwise": "else",
    "delete": "remove",
})  # fmt: skip
#: Plain English for what a statement does. A game may also have an effect of such a name.
VERB_WORDS = _for_each({
    "draw": "move top(PILE) to ...",
    "discard take give put steal trash": "move ... to ...",
    "show look": "reveal",
    "pick select": "choose",
    "increase": "add",
    "decrease remove lose": 'subtract" or "move',
    "do pass skip nothing": "stop",
})  # fmt: skip
VALUE_WORDS = _for_each({
    "true": "yes",
    "false": "no",
    "none null nil": "nothing",
    "self": "this",
    "i my you": "me",
    "turn": "turn_number",
})  # fmt: skip
FUNCTION_WORDS = _for_each({
    "len length size": "count",
    "sort": "sorted",
    "total": "sum",
    "range": "(1 to 10)",
    "filter": "where",
    "choice": "random",
    "int": "number",
    "print": "say",
    "index": "position",
    "reverse": "reversed",
})  # fmt: skip
TYPE_WORDS = _for_each({
    "int integer": "number",
    "bool boolean": "yes_no",
    "str string": "text",
    "player": "seat",
})  # fmt: skip

#: A symbol at the place where parsing failed, and what to write instead.
SYMBOLS = (
    (r"===?", 'write "is" to compare two things'),
    (r"!==?|<>|≠", 'write "is not"'),
    (r"&&?", 'write "and"'),
    (r"\|\|", 'write "or"'),
    (r"!", 'write "not"'),
    (r"%", 'write "mod" for the remainder'),
    (r"=>|≥", 'write ">="'),
    (r"=<|≤", 'write "<="'),
    (r"×", 'write "*"'),
    (r"\+=|\+\+", 'write "add 1 to NAME"'),
    (r"-=|--", 'write "subtract 1 from NAME"'),
    (r"//|/\*", 'a comment starts with "#"'),
    (r";", "put each statement on a line of its own, with no semicolon"),
    (r"[{}]", "indent the lines of a block, with no braces"),
    (r"(?<=\w)['’]s\b", "write a dot, as in me.hand"),
    (r"['‘’]", 'text goes in double quotes, "like this"'),
    (r":(?=\s*$)", "leave out the colon: the indentation marks the block"),
    (r"\.(?=\s*$)", "leave out the full stop"),
    (r"[–—−]", 'write a plain minus sign, "-"'),
    (r"(?<=\d)\.\d+", "numbers are whole: count in halves or tenths instead"),
)
#: Words at the place where parsing failed, or up to one word before it if they are a group.
PHRASES = (
    (r"(?:is +)?(?:greater|more|higher|bigger) +than|(is +(?:above|over)) +\w", 'write ">"'),
    (r"(?:is +)?(?:less|fewer|lower|smaller) +than|(is +(?:below|under)) +\w", 'write "<"'),
    (r"((?:is +)?at +least) +\w", 'write ">="'),
    (r"((?:is +)?at +most) +\w", 'write "<="'),
    (r"is +[<>]=?", 'leave out "is"'),
    (r"\b(is +(?:not +)?in) +\w", 'write "in" or "not in", with no "is"'),
    (r"\b(?:equals|(?:is +)?equal +to)\b", 'write "is"'),
    (r"\b(?:contains|includes)\b", 'write "has"'),
    (r"\b(for +(?:each|every)) +\w", 'write "for" alone'),
    (r"(?<!end )(?<!abandon )\b(the|a|an) +\w", "leave it out"),
    (r"\b(my|your) +\w", "write it with a dot, as in me.hand"),
    (r"\b(?:then|do)\s*$", "leave it out: the indented lines below are what happens"),
)
#: Turns of phrase anywhere in a line that cannot be read. The hint takes the pattern's groups.
_FOR_THE_TURN = r" +(?:until\b|this +turn\b)"
IDIOMS = (
    *(
        (
            rf"\b{verb} +(\S+) +{word} +{whose}(\w+){_FOR_THE_TURN}",
            f'write "{subject} gets \\3 {sign} \\1 until the turn ends"',
        )
        for verb, word, sign in (("add", "to", "+"), ("subtract", "from", "-"))
        for whose, subject in ((r"(\S+)\.", "\\2"), ("()", "this"))
    ),
    (
        rf"\bset +(\S+)\.(\w+) *= *(.+?){_FOR_THE_TURN}",
        'write "\\1 gets \\2 = \\3 until the turn ends"',
    ),
    (r"\bgive +(\S+) +(\w+ *[-+] *\w+)", 'write "\\1 gets \\2"'),
    (r"\bgets? +([-+]) *(\w+) +(\w+)", 'name the figure first: "\\3 \\1 \\2"'),
    (
        r"\b(until|when) +(?:the +)?end +of +(?:my +|your +)next +turn",
        'write "\\1 my next turn ends"',
    ),
    (r"\b(until|when) +(?:the +)?end +of +(?:\w+ +)?turn", 'write "\\1 the turn ends"'),
    (
        r"\buntil +(?:my|your) +next +turn\b(?! +(?:starts|ends))",
        'write "until my next turn starts"',
    ),
    (
        r"\b(?:start|beginning) +of +\w+ +next +turn",
        'write "when my next turn starts", over a block',
    ),
    (r"\bwhen +\S+ +(this +turn)\b", 'for "\\1", write "until the turn ends"'),
    (r"\bmove +.* +until +(.*\S)", 'leave out "until", and move it back under "when \\1"'),
    (r"\bonce +(?:per|a|every) +turn", 'write "once each turn"'),
    (r"\bwhen +this +(?:dies|is +destroyed)", 'write "in ZONE, after leaves(this)"'),
    (r"\bwhen +this +(?:enters|arrives)", 'write "in ZONE, after enters(this)"'),
    (r"\b(?:start|beginning) +of +(?:\w+ +)?turn", 'write "before turn", or "before turn(me)"'),
    (r"\bend +of +(?:\w+ +)?turn", 'write "after turn", or "after turn(me)"'),
    (r"\bchooses? +(\d+) +(\w+) +from", 'write "choose \\2: \\1 from"'),
    (r"\bmove +(\d+) +cards? +from +([\w.]+)", 'write "move top(\\2, \\1)", or choose them first'),
    (r"([\w.]+) +has +(\d+) +(\w+)", 'write "count(\\1 where it is \\3) >= \\2"'),
    (r"^change +(\w+) *=", 'write "change option \\1 ="'),
    (r"\bexpect +seat +(\d+) +wins", 'write "expect winners: \\1"'),
)
