"""Determine which two classes a label column contains, and which of them is positive."""

import unicodedata
from collections import Counter, defaultdict
from typing import Literal, NamedTuple

from human_perceptron.maths.decimals import parse_decimal
from human_perceptron.maths.perceptron import CHAIR, TABLE, Label
from human_perceptron.spreadsheets.errors import SpreadsheetError
from human_perceptron.spreadsheets.options import ImportOptions
from human_perceptron.spreadsheets.reader import DataTable
from human_perceptron.spreadsheets.rows import normalize_cell

_FURNITURE_CLASS_BY_WORD = {
    **dict.fromkeys(("table", "tables", "tisch", "tische", "mesa", "mesas"), "table"),
    **dict.fromkeys(
        ("chair", "chairs", "chaise", "chaises", "stuhl", "stühle", "stuehle", "silla", "sillas"), "chair"
    ),
}
# Fewer markers than in numeric columns, because "-" and "none" are valid class names.
_MISSING_LABELS = {"", "na", "n/a", "#n/a", "nan", "null", "?"}


class LabelMapping(NamedTuple):
    """The two class names, and the label of each spelling in the column. A third class maps to None."""

    positive: str
    negative: str
    label_by_spelling: dict[str, Label | None]


def count_class_rows(table: DataTable, column: int) -> dict[str, int]:
    """Map each possible class in `column` to its row count, in order of first appearance."""
    groups = _group_spellings(table, column)
    return {
        _get_commonest_spelling(group): group.total()
        for key, group in groups.items()
        if key not in _MISSING_LABELS
    }


def find_classes(table: DataTable, column: int, options: ImportOptions) -> LabelMapping:
    """Return the two classes in `column`. By default, the one that sorts last is positive.

    If `options` has known classes, the column may contain just one of them.
    """
    known_classes = options.get_known_classes()
    header = table.headers[column]
    positive, negative = (
        None if name is None else normalize_class(name) for name in (options.positive, options.negative)
    )
    groups = {
        key: group
        for key, group in _group_spellings(table, column).items()
        if key and (key not in _MISSING_LABELS or key in (positive, negative))
    }
    names = {key: _get_commonest_spelling(group) for key, group in groups.items()}
    if not groups:
        raise SpreadsheetError("missing_value", row=table.rows[0].number, column=header)
    if known_classes is not None and len(groups) == 1:
        [(only_key, spellings)] = groups.items()
        label_by_key: dict[str, Label] = {
            normalize_class(known_classes[0]): TABLE,
            normalize_class(known_classes[1]): CHAIR,
        }
        if only_key in label_by_key:
            return LabelMapping(*known_classes, dict.fromkeys(spellings, label_by_key[only_key]))
    for name, key in ((options.positive, positive), (options.negative, negative)):
        if key is not None and key not in groups:
            raise SpreadsheetError("unknown_class", column=header, value=name, candidates=names.values())
    if positive is not None and positive == negative:
        raise SpreadsheetError("same_class", value=options.positive)
    if len(groups) == 1:
        raise SpreadsheetError("one_class", column=header, value=next(iter(names.values())))

    if positive is None or negative is None:
        if len(groups) > 2:
            # The rarest class is the most likely to be a typing error.
            rarest_group = min(reversed(groups.values()), key=Counter.total)
            row = next(row for row in table.rows if row.get_cell(column) in rarest_group)
            raise SpreadsheetError(
                "third_class",
                row=row.number,
                column=header,
                value=row.get_cell(column),
                candidates=names.values(),
            )
        first, last = _sort_class_keys(*groups)
        positive, negative = (first, last) if positive == first or negative == last else (last, first)

    selected_labels: dict[str, Label] = {positive: TABLE, negative: CHAIR}
    label_by_spelling = {
        spelling: selected_labels.get(key) for key, group in groups.items() for spelling in group
    }
    if {positive, negative} == {"table", "chair"}:
        return LabelMapping(positive, negative, label_by_spelling)
    return LabelMapping(names[positive], names[negative], label_by_spelling)


def match_classes(classes: tuple[str, str], known_classes: tuple[str, str]) -> Literal[1, -1] | None:
    """Return 1 if `classes` equal `known_classes`, -1 if they do in reverse order, and otherwise None."""
    keys, known_keys = (list(map(normalize_class, names)) for names in (classes, known_classes))
    return 1 if keys == known_keys else -1 if keys[::-1] == known_keys else None


def normalize_class(text: str) -> str:
    """Return a key that all spellings of a class share.

    Furniture gets its English name, so tables sort last.
    """
    key = unicodedata.normalize("NFKC", normalize_cell(text)).casefold().removesuffix(".")
    return _FURNITURE_CLASS_BY_WORD.get(key, key)


def _group_spellings(table: DataTable, column: int) -> dict[str, Counter[str]]:
    """Map each class key in `column` to the row count of each of its spellings."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for spelling, row_count in Counter(row.get_cell(column) for row in table.rows).items():
        groups[normalize_class(spelling)][spelling] = row_count
    return groups


def _get_commonest_spelling(spellings: Counter[str]) -> str:
    return str(spellings.most_common(1)[0][0])


def _sort_class_keys(key_a: str, key_b: str) -> tuple[str, str]:
    """Sort two numbers by value, so that +1 follows −1, and other keys alphabetically, with É next to E."""
    a, b = parse_decimal(key_a), parse_decimal(key_b)
    if a is not None and b is not None:
        return (key_a, key_b) if a < b else (key_b, key_a)
    first, last = sorted((key_a, key_b), key=lambda key: unicodedata.normalize("NFD", key))
    return first, last
