"""The entry points for exports and imports, which run in worker processes.

Their arguments and results can be pickled: `encoded_workshop` is the result of `encode_workshop`. Each
imports its libraries when it runs, because a server may never need them.
"""

import re

from human_perceptron.journal.serialization import decode_workshop, encode_batches
from human_perceptron.reports.options import ExportFile, ExportOptions, PreparedImport, ValidatedImport
from perceptron_protocol.http_types import ImportProblem
from perceptron_protocol.ids import TeamId

_MAX_FILE_TITLE_LENGTH = 40
_MEDIA_TYPES = {
    "html": "text/html",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "svg": "image/svg+xml",
    "json": "application/json",
    "msgpack": "application/vnd.msgpack",
}


def _build_export_file(title: str, description: str, extension: str, content: bytes) -> ExportFile:
    """Return `content` as a file that is named after the letters and digits of `title` and `description`."""
    name_parts = re.findall(r"[^\W_]+", f"{title[:_MAX_FILE_TITLE_LENGTH]} {description}")
    return ExportFile(f"{'-'.join(name_parts)}.{extension}", _MEDIA_TYPES[extension], content)


def export_workshop(options: ExportOptions, encoded_workshop: bytes) -> ExportFile:
    """Return the host's export that `options` selects."""
    from human_perceptron.reports.i18n import Translator
    from human_perceptron.reports.report_data import build_report_data

    stored_workshop = decode_workshop(encoded_workshop)
    is_included_by_kind = {"name": options.names, "chat": options.chat, "light": False}
    stored_workshop = stored_workshop._replace(
        personal_data={
            key: text for key, text in stored_workshop.personal_data.items() if is_included_by_kind[key[0]]
        }
    )
    report_data, t = build_report_data(stored_workshop), Translator(options.language)
    match options.format:
        case "html":
            from human_perceptron.reports.html import render_host_report

            content = render_host_report(report_data, t, options.names)
        case "svg":
            from human_perceptron.reports.plots import export_svg

            content = export_svg(report_data, t)
        case "json":
            from human_perceptron.reports.json_export import export_json

            content = export_json(stored_workshop, report_data.workshop.title, options.chat)
        case "csv" | "xlsx":
            from human_perceptron.reports import spreadsheet_export

            is_csv = options.format == "csv"
            content = (
                spreadsheet_export.export_csv(report_data, t, options.table)
                if is_csv
                else spreadsheet_export.export_xlsx(report_data, t)
            )
    description = t(f"report.file.{options.table if options.format == 'csv' else options.format}")
    return _build_export_file(
        report_data.workshop.title or t("product"), description, options.format, content
    )


def export_team_report(options: ExportOptions, team_id: TeamId, encoded_workshop: bytes) -> ExportFile:
    """Return the HTML report for the team `team_id`, which has no other team's answers."""
    from human_perceptron.reports.html import render_team_report
    from human_perceptron.reports.i18n import Translator
    from human_perceptron.reports.team_filter import filter_for_team, load_cached_report_data

    report_data, t = (
        filter_for_team(team_id, load_cached_report_data(encoded_workshop)),
        Translator(options.language),
    )
    page = render_team_report(report_data, t, team_id, options.names)
    return _build_export_file(
        report_data.workshop.title or t("product"), t("team.name", team=team_id), "html", page
    )


def export_replay(encoded_workshop: bytes) -> ExportFile:
    """Return the projector's replay, as MessagePack compressed with gzip."""
    import gzip

    from human_perceptron.reports.replay import encode_replay

    return _build_export_file(
        "",
        "replay",
        "msgpack",
        gzip.compress(encode_replay(decode_workshop(encoded_workshop)), compresslevel=5),
    )


def validate_import(data: bytes) -> ValidatedImport | ImportProblem:
    """Return the workshop in the JSON file `data`, or the reason why it cannot be imported."""
    from human_perceptron.reports.json_import import InvalidImportError, parse_and_validate

    try:
        return parse_and_validate(data)
    except InvalidImportError as error:
        return error.problem


def prepare_import(data: bytes) -> PreparedImport | ImportProblem:
    """Validate an exported workshop, and encode it for `Journal.create_from_batches`."""
    result = validate_import(data)
    if isinstance(result, ImportProblem):
        return result
    return PreparedImport(result.title, result.created_at, encode_batches(result.rows, result.personal_data))
