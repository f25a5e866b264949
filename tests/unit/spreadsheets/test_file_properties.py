"""Property tests: any upload gives either cards that the protocol accepts or a problem to display."""

import io
import re
from zipfile import ZipFile, ZipInfo

import msgspec
from hypothesis import example, given, settings
from hypothesis import strategies as st

from human_perceptron.spreadsheets import ImportOptions
from human_perceptron.spreadsheets.preview import build_preview
from perceptron_protocol import commands as c
from perceptron_protocol.codec import decode_client_frame, encode_frame
from perceptron_protocol.frames import Request
from perceptron_protocol.http_types import FilePreview
from tests.unit.spreadsheets.test_workbook_reader import ROWS, write_ods, write_xlsx


def extract_parts(data):
    """Return the archive's parts except the timestamped ones, so that a seed always gives the same files."""
    with ZipFile(io.BytesIO(data)) as source:
        return {name: source.read(name) for name in source.namelist() if not name.startswith("docProps")}


def build_archive(parts):
    with ZipFile(data := io.BytesIO(), "w") as target:
        for name, content in parts.items():
            target.writestr(ZipInfo(name), content)
    return data.getvalue()


WORKBOOK_PARTS = [extract_parts(write_workbook(Cards=ROWS)) for write_workbook in (write_xlsx, write_ods)]
EDGE_CASE_VALUES = st.text(max_size=8) | st.sampled_from(
    [
        *("", "-1", "0", "1e308", "1e-320", "1e999999999", "NaN", "inf", "9" * 39, "4294967296", "٣", "½"),
        *("XFD1048576", "A1:XFD1048576", "A0", "s", "d", "e", "date", "time", "&#0;", "&a;", "../..", "=1+1"),
    ]
)


@st.composite
def generate_workbook_with_corrupt_values(draw):
    """Replace XML values but keep the archive valid, so that the corruption reaches the sheet parser."""
    parts = dict(draw(st.sampled_from(WORKBOOK_PARTS)))
    name = draw(
        st.sampled_from([name for name in parts if re.search("sheet1|content|workbook|Strings", name)])
    )
    fragments = re.split(rb'((?<==")(?!http|urn)[^"]*|(?<=>)[^<]+)', parts[name])
    for _ in range(draw(st.integers(1, 3))):
        fragments[draw(st.sampled_from(range(1, len(fragments), 2)))] = draw(EDGE_CASE_VALUES).encode()
    return build_archive(parts | {name: b"".join(fragments)})


@st.composite
def generate_workbook_with_corrupt_bytes(draw):
    data = bytearray(build_archive(draw(st.sampled_from(WORKBOOK_PARTS))))
    for _ in range(draw(st.integers(1, 4))):
        data[-draw(st.integers(1, 600) | st.integers(1, len(data)))] = draw(st.integers(0, 255))
    return bytes(data)


@st.composite
def generate_corrupt_csv(draw):
    header = draw(st.sampled_from(["name,class,height,area", "name,kind,p,q"]))
    rows = [row.split(",") for row in (header, "a,table,0.7,1", "b,chair,0.4,0.2", "c,chair,0.5,0.2")]
    for _ in range(draw(st.integers(1, 3))):
        draw(st.sampled_from(rows))[draw(st.integers(0, 3))] = draw(EDGE_CASE_VALUES)
    text = "\n".join(map(draw(st.sampled_from(",;\t")).join, rows))
    return text.encode(draw(st.sampled_from(["utf-8", "utf-16", "cp1252"])), "replace")


def test_unmodified_workbooks_are_readable():
    assert [
        build_preview(build_archive(parts), None, ImportOptions(), None, "").found.total
        for parts in WORKBOOK_PARTS
    ] == [2, 2]


@settings(max_examples=500)
@given(
    st.binary()
    | generate_corrupt_csv()
    | generate_workbook_with_corrupt_values()
    | generate_workbook_with_corrupt_bytes()
)
@example(b"name,kind,p,q\na,x,1e32,0\nb,y,0,0")
def test_preview_has_cards_or_problem_for_any_file(data):
    file_preview = msgspec.json.decode(
        msgspec.json.encode(build_preview(data, None, ImportOptions(), None, "")), type=FilePreview
    )
    assert (file_preview.found is None) != (file_preview.problem is None)
    if file_cards := file_preview.found:
        request = Request(1, c.FillBag(file_cards.subject, file_cards.cards, file_cards.aside))
        assert decode_client_frame(encode_frame(request)) == request
