"""Games in progress: moves, polls and deadlines."""
