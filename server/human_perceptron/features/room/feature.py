"""Registers the room feature with the engine."""

from human_perceptron.features.room import (
    arrivals,
    chat,
    reducers,
    roster,
    roster_views,
    settings,
    views,
)
from human_perceptron.game.context import HOST, PLAYER, SEATED
from human_perceptron.game.feature import Feature
from perceptron_protocol import commands as c

FEATURE = Feature(
    command_handlers={
        c.Join: ({"visitor", "player", "oracle"}, arrivals.handle_join),
        c.ClaimSeat: ({"visitor"}, arrivals.handle_claim_seat),
        c.AnswerClaim: (HOST, arrivals.handle_answer_claim),
        c.AdmitPlayer: (HOST, arrivals.handle_admit_player),
        c.RenameSelf: (SEATED, roster.handle_rename_self),
        c.Leave: (SEATED, roster.handle_leave),
        c.RemoveAbsent: (HOST, roster.handle_remove_absent),
        c.Lock: (HOST, roster.handle_lock),
        c.AddTeam: (HOST, roster.handle_add_team),
        c.RemoveTeam: (HOST, roster.handle_remove_team),
        c.RenamePlayer: (HOST, roster.handle_rename_player),
        c.MovePlayer: (HOST, roster.handle_move_player),
        c.AssignJobs: (HOST, roster.handle_assign_jobs),
        c.AppointOracle: (HOST, roster.handle_appoint_oracle),
        c.RemovePlayer: (HOST, roster.handle_remove_player),
        c.HandOver: (HOST, roster.handle_hand_over),
        c.Configure: (HOST, settings.handle_configure),
        c.SwitchFeed: (HOST, settings.handle_switch_feed),
        c.Pause: (HOST, settings.handle_pause),
        c.Say: (PLAYER | HOST, chat.handle_say),
    },
    reducers=reducers.REDUCERS,
    renderers=(
        views.render_room,
        views.render_controls,
        views.render_feed,
        views.render_seats,
        roster_views.render_teams,
        roster_views.render_arrivals,
        views.render_chat,
        views.render_failed_jobs,
    ),
)
