"""Running a hand-in where it can do nothing but play.

Each bot gets a new bubblewrap sandbox for each game. Starting Python there would cost more than most games do, so one
spawner imports what Python bots need, and forks for each bot. The fork joins the sandbox and gives up its privileges
before any of the bot's code runs, so the spawner holds nothing of any bot or game.
"""
