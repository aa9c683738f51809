"""The Four in a Row protocol, for guests: GET or POST /api."""
