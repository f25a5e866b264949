"""Whether a workshop has results to offer for download."""

from human_perceptron.features.match.state import Match
from human_perceptron.game.stored import Activity
from human_perceptron.game.workshop import Workshop


def can_save_team_report(workshop: Workshop) -> bool:
    """Return whether there is a finished run to put in a team's report, and no active run."""
    return bool(workshop.runs or workshop.closed_runs) and not workshop.active_run_ids


def is_review_activity(activity: Activity, match: Match | None) -> bool:
    """Return whether `activity` reviews finished work. A match counts once its whole test is shown."""
    return activity in ("conclude", "bill", "debrief") or (
        activity == "match" and match is not None and match.is_over
    )


def is_ending(workshop: Workshop) -> bool:
    """Return whether the room is reviewing its work, or has trained and is at the lesson's last step."""
    steps = () if workshop.lesson is None else workshop.lesson.steps
    is_last_step = (
        workshop.step_index == len(steps) - 1 and steps[-1].activity == workshop.activity != "match"
    )
    return is_review_activity(workshop.activity, workshop.match) or (
        is_last_step and can_save_team_report(workshop)
    )
