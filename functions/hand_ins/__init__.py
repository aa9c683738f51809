"""The functions that run hand-ins on a stack. No route leads to them."""
