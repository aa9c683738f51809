"""How the commands that run a bot describe it."""

BOT_HELP = 'A Python file, a folder or a zip, with any options as in bot.py:depth=3; or "cmd:COMMAND".'
