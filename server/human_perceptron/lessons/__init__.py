"""The built-in lesson files, and the parser of lesson files."""
