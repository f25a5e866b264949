"""The handler for a team's chat, and for the host's notice to the room."""

from human_perceptron.features.room.roster import require_admitted
from human_perceptron.game import events as e
from human_perceptron.game import validation
from human_perceptron.game.context import CommandContext, RefusalError
from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol.ids import NO_SEAT, NO_TEAM


def handle_say(context: CommandContext, command: c.Say) -> list[e.Event]:
    workshop = context.workshop
    message_id = workshop.last_message_id + 1
    if context.seat_id is None:
        notice = command.text and validation.normalize_text(command.text, limits.MAX_CHAT_MESSAGE_LENGTH)
        return [e.ChatMessageSent(message_id, NO_TEAM, NO_SEAT, notice)]
    if not workshop.settings.chat:
        raise RefusalError("chat-off")
    require_admitted(context)
    if (
        message_id > limits.MAX_CHAT_MESSAGES
        or workshop.message_counts.get(context.seat_id, 0) >= limits.MAX_CHAT_MESSAGES_PER_SEAT
    ):
        raise RefusalError("chat-full")
    team_id = workshop.roster.seats[context.seat_id].team_id
    assert team_id is not None
    text = validation.normalize_text(command.text, limits.MAX_CHAT_MESSAGE_LENGTH)
    return [e.ChatMessageSent(message_id, team_id, context.seat_id, text)]
