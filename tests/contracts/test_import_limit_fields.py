"""The import limits name fields in strings, where mypy cannot see a stale name."""

from typing import get_args

import msgspec.inspect

from human_perceptron.game.events import Event
from human_perceptron.reports import import_limits


def list_reachable_structs(root_types):
    """Return every struct class that a value of one of `root_types` can contain."""
    structs, pending = set(), list(msgspec.inspect.multi_type_info(root_types))
    while pending:
        node = pending.pop()
        if isinstance(node, tuple):
            pending += node
        elif isinstance(node, msgspec.inspect.StructType):
            if node.cls not in structs:
                structs.add(node.cls)
                pending += [field.type for field in node.fields]
        elif isinstance(node, msgspec.inspect.Type):
            pending += msgspec.structs.astuple(node)
    return structs


def test_import_limit_fields_exist():
    fields = {
        (struct, name)
        for struct in list_reachable_structs(get_args(Event))
        for name in struct.__struct_fields__
    }
    assert {*import_limits._MAX_TEXT_LENGTHS, *import_limits._MAX_LENGTHS} - fields == set()
    assert set(import_limits._RANGES_BY_FIELD) - {name for _, name in fields} == set()
