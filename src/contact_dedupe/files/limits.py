"""What a file may hold. docs/files.md states the same figures."""

MAX_COLUMNS = 1_000
MAX_CELL_CHARACTERS = 131_072
MAX_ROW_BYTES = 2_000_000
MAX_ID_CHARACTERS = 200
MAX_ROWS_ABOVE_HEADER = 30
