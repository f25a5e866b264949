"""Tests that the pages, headings, files, make targets and UI labels which the manual cites exist."""

import re
from urllib.parse import urlsplit

import pytest

from tests.integration.docs.manual import (
    DOCS_DIRECTORY,
    PAGES,
    find_nodes,
    get_text,
    list_anchors,
    list_code_blocks,
)
from tests.support.locales import CLIENT_SOURCE_DIRECTORY, ROOT, list_plural_forms, load_messages

for_each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
SERVER_PACKAGE_DIRECTORY = ROOT / "server/human_perceptron"


def list_local_links(page):
    """Return the (path, anchor) of each link and image in `page` that points into the repository."""
    urls = [node.attrs["href"] for node in find_nodes(page, "link")]
    urls += [node.attrs["src"] for node in find_nodes(page, "image")]
    local_urls = [parts for parts in map(urlsplit, urls) if not parts.scheme]
    return [
        ((page.parent / parts.path).resolve() if parts.path else page, parts.fragment) for parts in local_urls
    ]


@for_each_page
def test_links_resolve_to_files_and_headings(page):
    broken_links = [
        (target, anchor)
        for target, anchor in list_local_links(page)
        if not target.exists() or (anchor and anchor not in list_anchors(target))
    ]
    assert broken_links == []


def test_readme_links_every_page_and_every_image_is_used():
    assert {target for target, _ in list_local_links(ROOT / "README.md")} >= set(DOCS_DIRECTORY.glob("*.md"))
    images = set((DOCS_DIRECTORY / "images").iterdir())
    assert {target for page in PAGES for target, _ in list_local_links(page)} >= images
    assert sum(image.stat().st_size for image in images) < 300_000


@for_each_page
def test_cited_source_paths_exist(page):
    base_directories = (ROOT, SERVER_PACKAGE_DIRECTORY, CLIENT_SOURCE_DIRECTORY)
    directory_names = {
        directory.name for base in base_directories for directory in base.iterdir() if directory.is_dir()
    }
    spans = [span.content for span in find_nodes(page, "code_inline")]
    paths = [
        span
        for span in spans
        if (match := re.fullmatch(r"(\w+)/[\w./-]*", span)) and match[1] in directory_names
    ]
    assert [path for path in paths if not any((base / path).exists() for base in base_directories)] == []


@for_each_page
def test_cited_make_targets_exist(page):
    commands = [span.content for span in find_nodes(page, "code_inline")] + list_code_blocks(page, "sh")
    cited_targets = {
        target for command in commands for target in re.findall(r"^make ([\w-]+)", command, re.M)
    }
    assert cited_targets <= set(re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text("utf-8"), re.M))


@for_each_page
def test_bold_text_matches_ui_label(page):
    """A long label may be cited up to its first comma or colon."""
    labels = {form for message in load_messages("en").values() for form in list_plural_forms(message)}
    labels |= {re.split("[,:]", label)[0] for label in labels}
    assert [
        bold_text for bold_text in map(get_text, find_nodes(page, "strong")) if bold_text not in labels
    ] == []
