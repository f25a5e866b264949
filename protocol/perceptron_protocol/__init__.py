"""The wire types that clients and the server exchange. The TypeScript types are generated from them.

Tags and field names are part of the released protocol and must not change. The docstrings of the structs are
the protocol's reference, and are copied into the JSON Schema and the TypeScript types.
"""
