"""Stand-ins for AWS, for tests and `sam local`. Not part of the installed package."""
