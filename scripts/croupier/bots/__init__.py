"""What runs inside a Python bot's process. `gamecore.runner` starts `host` there, for every command."""
