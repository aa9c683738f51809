"""The built-in games, each a package that exports one GameSpec. Shared code reaches them through the catalog."""
