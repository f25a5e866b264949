"""Numbers as other keyboards type them, with their values. The server and the client must agree on each."""

OTHER_SCRIPT_NUMBERS = [
    ("\uff0d\uff11\uff0e\uff10\uff12\uff15", "-1.025"),  # Full-width.
    ("\uff0b\uff10\uff0c\uff19\uff15", "0.95"),
    ("\u30fc\uff13\u3002\uff15", "-3.5"),  # A Japanese input method's minus and full stop keys.
    ("\u061c-\u0661\u066b\u0660\u0662\u0665", "-1.025"),  # Arabic-Indic, after a direction mark.
    ("\u06f4\u060c\u06f7", "4.7"),  # Persian, with an Arabic comma.
    ("\u096f.\u0968", "9.2"),  # Devanagari.
]

# The number field keeps these spaces while the player types, so only the parsers are tested with them.
SPACED_NUMBERS = [
    ("+ 1", "1"),
    ("\uff0b\u30001", "1"),  # A full-width plus and an ideographic space.
    ("\u200f -1", "-1"),
    ("1 \u200e", "1"),
    (" \u200e \u2212 2,5", "-2.5"),
]
