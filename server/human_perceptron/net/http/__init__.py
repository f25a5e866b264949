"""The HTTP endpoints, and the parsing that they share."""
