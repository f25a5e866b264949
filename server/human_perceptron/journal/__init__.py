"""The journal: durable, append-only storage of each workshop's events, in SQLite or PostgreSQL."""
