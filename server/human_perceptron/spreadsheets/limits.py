"""Size limits for imported files."""

MAX_FILE_BYTES = 5 * 2**20
MAX_ROWS = 20_000
MAX_COLUMNS = 1_000

# The header must be among this many non-empty rows at the top.
HEADER_SEARCH_ROWS = 50

# Totals for all sheets of a decompressed workbook. Empty cells inside a sheet's rectangle count.
MAX_UNPACKED_BYTES = 50 * 2**20
MAX_CELLS = 500_000
MAX_ARCHIVE_PARTS = 2_000

# On each side of the decimal sign. Exact arithmetic slows down with every digit.
MAX_DIGITS = 40
