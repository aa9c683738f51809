"""Running bots, in the same way for every command."""
