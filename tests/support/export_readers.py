"""Helpers that export a game and parse the figures out of the files."""

import csv
import io
import re

import openpyxl

from human_perceptron.reports.jobs import export_team_report, export_workshop
from human_perceptron.reports.options import ExportOptions


def read_csv(game, table_name="ledger"):
    """Return the rows of the CSV export `table_name` as dicts."""
    content = export_workshop(ExportOptions("csv", table=table_name), game.serialize_journal()).content
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def read_workbook(game):
    """Return each sheet's rows by its title, with values spelt as in a CSV file."""
    workbook = openpyxl.load_workbook(
        io.BytesIO(export_workshop(ExportOptions("xlsx"), game.serialize_journal()).content)
    )
    return {
        sheet.title: [
            {header: "" if value is None else str(value) for header, value in zip(headers, row, strict=True)}
            for row in rows
        ]
        for sheet in workbook
        for headers, *rows in [list(sheet.values)]
    }


def read_report(game, team=None, names=False):
    """Return the HTML report of the whole workshop, or the team report of `team`."""
    options, journal = ExportOptions(names=names), game.serialize_journal()
    return (
        export_workshop(options, journal) if team is None else export_team_report(options, team, journal)
    ).content.decode()


def find_section(html, section_id):
    """Return the content of the `<section>` with `section_id`, or "" if there is none."""
    match = re.search(rf'<section id="{section_id}">(.*?)</section>', html, re.DOTALL)
    return match[1] if match else ""


def read_tiles(html):
    """Return the counts in the report's result section, by their singular label."""
    tiles = re.findall(r"<li><b>([\d,]+)</b> ([^<]+)</li>", find_section(html, "result"))
    return {name.removesuffix("s"): int(count.replace(",", "")) for count, name in tiles}


def read_ranking(html):
    """Return the rank, the name and the points of each row of the report's scores."""
    row_pattern = (
        r'<td class="numeric">(\d+)</td>\s*<th class="name"><bdi>(.*?)</bdi></th>\s*'
        r'<td class="numeric">([\d,]+) '
    )
    rows = re.findall(row_pattern, find_section(html, "scores"))
    return [(int(rank), name, int(points.replace(",", ""))) for rank, name, points in rows]
