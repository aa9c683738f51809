"""How the runner sets up the program that hosts a Python bot: environment variables, and one field of a line."""

OPTIONS = "CROUPIER_OPTIONS"  # A JSON list of names and values.
CORES = "CROUPIER_CORES"  # Those that it takes back as each line wakes it, if it is held to one while it sleeps.
TERMINAL = "CROUPIER_TERMINAL"  # The descriptors of the user's input and output. Empty where they can't be passed.
BREAK_AT_MOVE = "CROUPIER_BREAK_AT_MOVE"  # The one move in which breakpoint() stops.
LUCK_FIELD = b',"Luck":'  # Last in a line that has it, so that finding it takes no parsing.
