"""The command that votes on a ballot."""

from perceptron_protocol.types import Id, TaggedStruct


class Vote(TaggedStruct, frozen=True, tag="vote"):
    """Seated: vote for the option at index `choice`. The vote can be replaced while the `ballot` is open."""

    ballot: Id
    choice: Id


VotingCommand = Vote
