"""Team chat and the host's announcements."""

from msgspec.structs import replace

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.game_driver import HOST, PROJECTOR, GameDriver


def test_chat_reaches_team_and_host_and_can_be_disabled():
    game = GameDriver(player_count=3)
    actors = [HOST, PROJECTOR, game.add_oracle(), *game.players]

    def list_recipients(text):
        return [actor for actor in actors if text in b"".join(game.render_frames(actor).values())]

    game.send(game.players[0], c.Say("is it minus?"))
    assert list_recipients(b"is it minus?") == [HOST, game.players[0], game.players[2]]
    game.send(HOST, c.Say("two minutes"))
    assert list_recipients(b"two minutes") == actors
    game.send(HOST, c.Say(""))
    assert list_recipients(b"two minutes") == []
    assert game.try_command(game.players[0], c.Say("x" * 301)) == "text-too-long"
    game.send(HOST, c.Configure(replace(game.get_section(HOST, v.ControlsView).settings, chat=False)))
    assert (game.try_command(game.players[0], c.Say("hello?")), list_recipients(b"is it minus?")) == (
        "chat-off",
        [HOST],
    )
    game.send(HOST, c.RemovePlayer(1))
    assert list_recipients(b"is it minus?") == []
