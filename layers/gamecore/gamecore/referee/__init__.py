"""One game in progress, with no storage or network."""
