"""Hand-ins on a stack.

A sweep asks the arena what is due. It calls the referee for each check, and queues the games, so that no check waits
behind a contest. The referee calls the runner, in which each seat of each game is a new tenant.
"""
