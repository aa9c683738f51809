"""Users, their bots and their balances."""
