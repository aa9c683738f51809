"""The arena's values as items in a store."""
