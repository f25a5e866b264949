"""The reasons for which the server refuses a request or a connection. Clients translate the codes."""

from typing import Literal

from msgspec import Struct

RefusalCode = Literal[
    # The message's format, size or rate
    "malformed",
    "too-large",
    "too-fast",
    "old-request",
    "other-protocol",
    # The sender's identity or permissions
    "unknown-workshop",
    "wrong-key",
    "too-many-guesses",
    "too-many-tabs",
    "too-many-onlookers",
    "locked",
    "not-allowed",
    "removed",
    "handed-over",
    "not-your-job",
    "not-admitted",
    "names-locked",
    # The workshop's current state
    "out-of-turn",
    "paused",
    "sealed",
    "gone",
    # Names, teams, chat and lesson files
    "blank-text",
    "text-too-long",
    "too-many-seats",
    "too-many-teams",
    "too-many-match-teams",
    "too-few-teams",
    "bot-team",
    "chat-off",
    "chat-full",
    "bad-lesson",
    "lesson-syntax",
    "lesson-lacks",
    "lesson-unknown-key",
    "lesson-bound",
    "lesson-value",
    "lesson-misplaced",
    "lesson-too-early",
    # Numbers and cards
    "not-a-number",
    "number-too-large",
    "too-many-decimals",
    "not-positive",
    "same-names",
    "too-many-cards",
    "incomplete",
    "not-right",
    # Measuring
    "not-furniture",
    "implausible",
    "unlike-measurement",
    "open-disputes",
    "already-settled",
    # Runs
    "planning",
    "no-plan",
    "run-in-progress",
    "not-trained",
    "nothing-to-predict",
    "empty-bag",
    "one-label",
    "needs-budget",
    "no-free-team",
    "inexact-ruling",
    # Exercises
    "not-offered",
    "whole-room",
    "empty-team",
    "more-than-the-bag",
    # Piecework
    "taken",
    "one-at-a-time",
    # The server's capacity or health
    "server-full",
    "too-many-workshops",
    "storage-failed",
    "damaged-workshop",
    "server-fault",
]


class Refusal(Struct, frozen=True):
    """The reason for a refusal. `about` is the value, cell or limit that `code` refers to, or empty."""

    code: RefusalCode
    about: str = ""
