"""Renders the host's report and a team's report, each an ordered list of `templates/sections`.

A section's context has `report_data`, `workshop`, `t` (the `Translator`), `team_id` (None for
the host), `show_names` and `graph_size`, and the globals below. Its heading is the message `report.NAME`. A
section that renders nothing is omitted.
"""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from human_perceptron.assets import WEB_DIRECTORY
from human_perceptron.features.bag.state import FURNITURE_AXES
from human_perceptron.features.bill import jobs as bill_jobs
from human_perceptron.features.captcha import handlers as captcha_handlers
from human_perceptron.features.debrief.views import build_debrief
from human_perceptron.features.match.judging import split_lost_cards
from human_perceptron.features.piecework import statistics as piecework_statistics
from human_perceptron.features.room.player_names import get_display_name
from human_perceptron.features.scoreboard.ranking import get_solo_name
from human_perceptron.maths.perceptron import is_classified_correctly
from human_perceptron.reports import inquiry_section, plots
from human_perceptron.reports.i18n import Translator
from human_perceptron.reports.report_data import ReportData
from perceptron_protocol.ids import TeamId

HOST_REPORT_SECTIONS = (
    "result",
    "bag",
    "measurements",
    "runs",
    "slips",
    "predictions",
    "matches",
    "exercises",
    "labour",
    "scores",
    "questions",
    "people",
    "chat",
)
TEAM_REPORT_SECTIONS = (
    "result",
    "measurements",
    "runs",
    "slips",
    "predictions",
    "matches",
    "exercises",
    "labour",
    "questions",
    "people",
)

_environment = Environment(
    loader=PackageLoader(__name__.rpartition(".")[0]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.globals |= {
    "render_graph": plots.render_graph,
    "render_chart": plots.render_chart,
    "PlotLine": plots.PlotLine,
    "build_plot_lines": plots.build_plot_lines,
    "is_classified_correctly": is_classified_correctly,
    "get_display_name": get_display_name,
    "get_solo_name": get_solo_name,
    "split_lost_cards": split_lost_cards,
    "FURNITURE_AXES": FURNITURE_AXES,
    "list_inquiry_results": inquiry_section.list_inquiry_results,
    "render_comparison_graph": inquiry_section.render_comparison_graph,
    "describe_exercise": inquiry_section.describe_exercise,
    "build_debrief": build_debrief,
    "is_bill_stale": bill_jobs.is_bill_stale,
    "compute_market_statistics": piecework_statistics.compute_market_statistics,
    "count_captcha_results": captcha_handlers.count_results,
    "zip": zip,
}


@cache
def _load_fonts() -> list[str]:
    """Return the heading font's files in Base64, for embedding in a page."""
    return [
        b64encode(path.read_bytes()).decode()
        for path in WEB_DIRECTORY.glob("assets/fraunces-latin-600-*.woff2")
    ]


def _render_page(
    section_names: Sequence[str],
    report_data: ReportData,
    t: Translator,
    team_id: TeamId | None,
    show_names: bool,
) -> bytes:
    context = {
        "report_data": report_data,
        "workshop": report_data.workshop,
        "t": t,
        "team_id": team_id,
        "show_names": show_names,
    }
    # A team's report is mostly read on a phone, where a wide graph's text would be too small.
    context["graph_size"] = (640, 400) if team_id is None else (400, 330)
    html_by_section = {
        name: _environment.get_template(f"sections/{name}.html").render(context) for name in section_names
    }
    non_empty_sections = {name: Markup(body) for name, body in html_by_section.items() if body.strip()}
    return (
        _environment.get_template("page.html")
        .render(context, sections=non_empty_sections, fonts=_load_fonts())
        .encode()
    )


def render_host_report(report_data: ReportData, t: Translator, show_names: bool) -> bytes:
    return _render_page(HOST_REPORT_SECTIONS, report_data, t, None, show_names)


def render_team_report(report_data: ReportData, t: Translator, team_id: TeamId, show_names: bool) -> bytes:
    """Render the report for `team_id`. `report_data` must come from `filter_for_team`."""
    return _render_page(TEAM_REPORT_SECTIONS, report_data, t, team_id, show_names)
