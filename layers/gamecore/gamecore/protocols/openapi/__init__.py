"""The OpenAPI description, made from the wire models of the routes and of the installed games."""
