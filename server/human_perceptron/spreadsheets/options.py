"""The options with which a user overrides column and class detection."""

from msgspec import Struct


class ImportOptions(Struct, frozen=True, kw_only=True):
    """Columns by header or by position from 1, and classes by name. An option that is None is inferred.

    `decimal` is "point" or "comma". The `known_` fields describe a bag that the cards will be added to: the
    file may then have only one of its classes. Furniture has known classes and no known features.

    The field names are HTTP query keys, so they must not change.
    """

    x: str | None = None
    y: str | None = None
    label: str | None = None
    name: str | None = None
    positive: str | None = None
    negative: str | None = None
    decimal: str | None = None
    known_positive: str | None = None
    known_negative: str | None = None
    known_x: str | None = None
    known_y: str | None = None

    def get_known_classes(self) -> tuple[str, str] | None:
        if self.known_positive is None or self.known_negative is None:
            return None
        return self.known_positive, self.known_negative

    def selects_data(self) -> bool:
        """Return whether any column or class is chosen."""
        return any((self.x, self.y, self.label, self.name, self.positive, self.negative))
