"""Every limit that keeps a stranger's rulebook from hanging the program or filling memory."""

FILE_BYTES = 4_000_000
LINE = 20_000
FILES = 200
#: A workbook is a zip of XML files. The size also bounds a sheet with its repeats spelled out.
WORKBOOK_BYTES = 50_000_000
WORKBOOK_TAGS = 2_000_000
#: From A1 to the last row and the last column that hold anything.
SHEET_CELLS = 2_000_000
CARDS = 20_000
FIELDS = 200
ZONES = 1_000
PLAYERS = 20
VARIABLE_SLOTS = 1_000_000
#: Levels of blocks, brackets and chained operators in one declaration.
NESTING = 60
#: Loops and picks within one another.
LOOPS = 20
#: Levels of `define` calling `define`, and of wrappers round one rule.
CALL_DEPTH = 20
#: Different mixes of argument types that one rule may be called with.
SIGNATURES = 30
#: Parameters, picks and names made by `let` that one line can see.
NAMES = 200
#: Lists within lists.
LIST_DEPTH = 3
#: Nodes in the checked game, in which an `act` holds a copy of each action's leading lines.
PROGRAM_SIZE = 1_000_000
ERRORS = 50

NUMBER = 10**15
LIST_ITEMS = 50_000
#: Lasting effects in force; and likewise the events of one turn that are counted.
REMEMBERED = 2_000
#: Rounds in which standing conditions may set one another off.
STANDING_ROUNDS = 500
#: The spare copies of a card that `create` names, and of every card where it names none.
MADE_BY_NAME = 60
MADE_OF_ANY = 10
#: The spare copies of each card that deck lists draw on, for scenarios and practice.
SPARE_IN_POOL = 4
#: Work between two decisions. One unit is about one word of a rule, carried out once.
STEPS = 20_000_000
#: A selection with more combinations than this is asked card by card.
COMBINATIONS = 255
MOVE_TEXT = 10_000
