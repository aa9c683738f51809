"""Writes the OpenAPI description from the wire models: `python -m dev.openapi`, in a checkout."""
