"""The errors that a journal raises."""


class JournalError(Exception):
    """The backend failed or cannot be used.

    A write that raises this error has changed nothing, unless it is an UnknownCommitOutcomeError.
    """


class CorruptJournalError(JournalError):
    """A workshop's stored data cannot be decoded or replayed."""


class WriteConflictError(JournalError):
    """The writer's state of a workshop differs from the journal's, so it must reload the workshop."""


class UnknownCommitOutcomeError(WriteConflictError):
    """The database stopped responding during a write, which it may or may not have committed."""


class NotOwnerError(JournalError):
    """Another node owns the workshop. `owner_term` is that node's lease term."""

    def __init__(self, owner_term: str) -> None:
        super().__init__(owner_term)
        self.owner_term = owner_term


class JournalFullError(JournalError):
    """The journal already holds the maximum number of workshops."""
