"""Exports (reports, tables, graphs, replays and JSON), computed from a journal, and JSON imports."""
