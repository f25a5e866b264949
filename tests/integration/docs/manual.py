"""Readers for the manual's pages, parsed as a Markdown renderer parses them."""

import re
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from tests.support.locales import ROOT

DOCS_DIRECTORY = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS_DIRECTORY.glob("*.md"))]


@cache
def _parse_page(page):
    return SyntaxTreeNode(
        MarkdownIt("commonmark").enable("table").parse((DOCS_DIRECTORY / page).read_text("utf-8"))
    )


def get_text(node):
    return "".join(
        " " if leaf.type == "softbreak" else leaf.content for leaf in node.walk() if not leaf.children
    )


def _build_anchor(heading):
    """Return the anchor that GitHub generates for `heading`."""
    return re.sub(r"[^\w -]", "", get_text(heading).lower()).replace(" ", "-")


def list_anchors(page):
    return [_build_anchor(heading) for heading in find_nodes(page, "heading")]


def find_nodes(page, node_type, section_anchor=None):
    """Return the nodes of `node_type` in `page`, or only those from `section_anchor` to the next heading."""
    blocks = _parse_page(page).children
    if section_anchor is not None:
        heading_indices = [index for index, block in enumerate(blocks) if block.type == "heading"]
        [blocks] = [
            blocks[start:end]
            for start, end in pairwise([*heading_indices, None])
            if _build_anchor(blocks[start]) == section_anchor
        ]
    return [node for block in blocks for node in block.walk() if node.type == node_type]


def read_prose(page, section_anchor=None):
    return " ".join(map(get_text, find_nodes(page, "paragraph", section_anchor)))


def list_code_blocks(page, language, section_anchor=None):
    return [fence.content for fence in find_nodes(page, "fence", section_anchor) if fence.info == language]


def list_table_rows(page, section_anchor=None):
    """Return the text of each cell, for the body rows of all tables in the page or section."""
    return [
        [get_text(cell) for cell in row.children]
        for body in find_nodes(page, "tbody", section_anchor)
        for row in body.children
    ]


def list_column_names(page, section_anchor=None, column=0):
    """Return the names in one table column. A cell may hold several, separated by commas."""
    return [name for row in list_table_rows(page, section_anchor) for name in row[column].split(", ")]


def extract_numbers(text):
    return [
        float(number_text.replace(",", "")) for number_text in re.findall(r"(?<![\w/])\d+(?:[,.]\d+)*", text)
    ]
