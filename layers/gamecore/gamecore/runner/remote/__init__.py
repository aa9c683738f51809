"""A hand-in on a machine of its own, which the referee reaches by one call for each move.

Each seat of each game is a new tenant, and no two tenants share a machine. The machine is the sandbox: a bot can take
over the runner beside it, so the referee keeps the time, and takes only the move and the output from a reply.
"""
