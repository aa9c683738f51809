"""The environment variables through which the runner sets up the program that hosts a Python bot."""

OPTIONS = "CROUPIER_OPTIONS"  # A JSON list of names and values.
TERMINAL = "CROUPIER_TERMINAL"  # The descriptors of the user's input and output. Empty where they can't be passed.
BREAK_AT_MOVE = "CROUPIER_BREAK_AT_MOVE"  # The one move in which breakpoint() stops.
