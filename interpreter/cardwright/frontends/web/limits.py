"""What one server takes on. docs/hosting.md lists these."""

TABLES = 500
CONNECTIONS = 1_000
CONNECTIONS_TO_A_TABLE = 50
MESSAGE_BYTES = 65_536
#: A page may send a burst of so many messages, and then so many each second.
MESSAGE_BURST = 100
MESSAGES_A_SECOND = 30
#: A new connection must say within this time which table it is for.
GREETING_SECONDS = 5
#: A page that falls so far behind in reading is dropped. It comes back by itself.
UNSENT_MESSAGES = 200
NAME_LETTERS = 24
NOTE_LETTERS = 1_000
NOTES_AT_A_TABLE = 500
PICKS_IN_AN_ANSWER = 500
