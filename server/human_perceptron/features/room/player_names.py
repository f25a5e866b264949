"""Players' names. The defaults are names of stars, which are much the same in every language."""

from itertools import count

from human_perceptron.features.room.state import Roster, Seat
from human_perceptron.game import validation
from perceptron_protocol import limits
from perceptron_protocol.ids import SeatId

_STAR_NAMES = (
    *("Vega", "Altair", "Sirius", "Rigel", "Mira", "Deneb", "Capella", "Polaris", "Antares", "Castor"),
    *("Pollux", "Spica", "Electra", "Atlas", "Maia", "Mizar", "Alcor", "Bellatrix", "Canopus", "Procyon"),
    *("Regulus", "Adhara", "Alhena", "Mimosa", "Nunki", "Sabik", "Shaula", "Talitha", "Merak", "Izar"),
    *("Hamal", "Naos", "Alya", "Meissa", "Sadira", "Tarazed", "Zaniah", "Kochab", "Mintaka", "Algol"),
)


def _generate_name(seat_id: SeatId) -> str:
    cycle_count, index = divmod(seat_id - 1, len(_STAR_NAMES))
    return f"{_STAR_NAMES[index]} {cycle_count + 1}" if cycle_count else _STAR_NAMES[index]


def get_display_name(seat_id: SeatId, seat: Seat) -> str:
    return _generate_name(seat_id) if seat.name is None else seat.name


def choose_name(roster: Roster, seat_id: SeatId, text: str) -> str | None:
    """Return the name to store for `seat_id`, or None for the default name.

    An empty `text` requests the default. A name that another seat has gets a suffix, as in "Sam (2)".
    """
    base_name = validation.normalize_text(text) if text else _generate_name(seat_id)
    # Default names are distinct, so they can collide only with a typed name.
    used_names = {
        get_display_name(other_id, seat).casefold()
        for other_id, seat in roster.seats.items()
        if (text or seat.name) and other_id != seat_id
    }
    name, suffixes = base_name, (f" ({ordinal})" for ordinal in count(2))
    while name.casefold() in used_names:
        suffix = next(suffixes)
        name = base_name[: limits.MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix
    return name if text or name != base_name else None
