"""Compute the snapshots of the released interfaces, in forms that no Python name affects.

After a deliberate change to an interface, `python -m tests.contracts.snapshots` records them again.
"""

import hashlib
import json
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import get_args

import msgspec
from typer.main import get_command

from human_perceptron.cli import app
from human_perceptron.game.context import Actor
from human_perceptron.game.events import StoredEvent
from human_perceptron.journal.replay import replay_journal
from human_perceptron.journal.sqlite_file import read_workshop
from human_perceptron.lessons.loader import LessonFile
from human_perceptron.net.cluster.messages import RelayMessage
from human_perceptron.reports.options import ExportOptions
from human_perceptron.spreadsheets import ImportOptions
from human_perceptron.views.audiences import list_audiences
from human_perceptron.views.section_cache import SectionCache
from perceptron_protocol.commands import Command
from perceptron_protocol.frames import ClientFrame, ServerFrame
from perceptron_protocol.http_types import FilePreview, Imported, LessonText, Moment
from perceptron_protocol.views import Section

SNAPSHOT_DIRECTORY = Path(__file__).parent / "snapshots"
GOLDEN_DIRECTORY = Path(__file__).parents[1] / "golden"


def build_schema(data_type, tag_only_types=()):
    """Return the JSON Schema of `data_type` with references inlined, and without class names or docstrings.

    A reference to one of `tag_only_types`, which have entries of their own, becomes that type's tag.
    """
    (root,), definitions = msgspec.json.schema_components([data_type], ref_template="{name}")
    tags = {struct.__name__: struct.__struct_config__.tag for struct in tag_only_types}

    def normalize_node(node):
        if isinstance(node, list):
            return [normalize_node(item) for item in node]
        if not isinstance(node, dict):
            return node
        result = {}
        for key, value in node.items():
            if key == "$ref":
                is_inlined = node is root or value not in tags
                result |= normalize_node(definitions[value]) if is_inlined else {"tag": tags[value]}
            elif key == "properties":
                result[key] = {field: normalize_node(schema) for field, schema in value.items()}
            elif key == "anyOf":
                result[key] = sorted(normalize_node(value), key=json.dumps)
            elif key not in ("title", "description", "discriminator"):
                result[key] = normalize_node(value)
        return result

    return normalize_node(root)


def build_union_schemas(union):
    """Return the schema of each member of the tagged `union`, by tag."""
    nested_types = (*get_args(Command), *get_args(Section))
    return {struct.__struct_config__.tag: build_schema(struct, nested_types) for struct in get_args(union)}


def build_document_schemas():
    """Return the schemas of the HTTP bodies, the query strings and the lesson file."""
    document_types = {
        "export query": ExportOptions,
        "file query": ImportOptions,
        "file preview": FilePreview,
        "import result": Imported,
        "lesson file": LessonFile,
        "lesson text": LessonText,
        "replay moment": Moment,
    }
    return {name: build_schema(data_type, get_args(Section)) for name, data_type in document_types.items()}


def list_cli_options():
    """Return the flags and argument placeholders of each CLI command."""
    return {
        name: [
            [*parameter.opts, *parameter.secondary_opts]
            if parameter.param_type_name == "option"
            else parameter.metavar or parameter.name.upper()
            for parameter in command.params
        ]
        for name, command in get_command(app).commands.items()
    }


def hash_golden_sections(format_number):
    """Replay a golden journal, and hash every frame that each viewer has after each row.

    The result maps "viewer: section" to the number of distinct frames and their combined SHA-256.
    """
    directory = GOLDEN_DIRECTORY / f"format-{format_number}"
    code = json.loads((directory / "tokens.json").read_text("utf-8"))["code"]
    section_cache = SectionCache(code)
    frames_by_key = defaultdict(list)
    last_step_by_row = {
        step.row.sequence: step for step in replay_journal(read_workshop(directory / "journal.sqlite3", code))
    }
    for step in last_step_by_row.values():
        seat_ids = frozenset(step.after.roster.seats)
        section_cache.render_changes(step.after, seat_ids, seat_ids)
        viewers = {"host": Actor("host"), "projector": Actor("projector"), "visitor": Actor("guest")}
        viewers |= {f"seat {seat_id}": Actor("bot", str(seat_id)) for seat_id in seat_ids}
        for viewer_name, actor in viewers.items():
            for section_key, frame in section_cache.get_frames(list_audiences(actor, step.after)).items():
                frames = frames_by_key[f"{viewer_name}: {section_key}"]
                if frames[-1:] != [frame]:
                    frames.append(frame)
    return {
        key: [len(frames), hashlib.sha256(b"".join(frames)).hexdigest()[:16]]
        for key, frames in frames_by_key.items()
    }


SNAPSHOT_BUILDERS = {
    "commands": partial(build_union_schemas, Command),
    "frames": partial(build_union_schemas, ClientFrame | ServerFrame),
    "stored-events": partial(build_union_schemas, StoredEvent),
    "relay-messages": partial(build_union_schemas, RelayMessage),
    "documents": build_document_schemas,
    "cli": list_cli_options,
    "format-1-sections": partial(hash_golden_sections, 1),
    "format-2-sections": partial(hash_golden_sections, 2),
}


def render_snapshot(name):
    """Return the snapshot `name` as JSON with one entry on each line, so that a diff names the entry."""
    entries = sorted(SNAPSHOT_BUILDERS[name]().items())
    return "{\n" + ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries) + "\n}\n"


if __name__ == "__main__":
    for snapshot_name in SNAPSHOT_BUILDERS:
        (SNAPSHOT_DIRECTORY / f"{snapshot_name}.json").write_text(render_snapshot(snapshot_name), "utf-8")
