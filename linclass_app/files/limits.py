"""How much a data file may hold. These bound the time and memory that reading one can take."""

MAX_FILE_BYTES = 10 * 2**20
MAX_LINES = 2_000_000
MAX_LINE_LENGTH = 100_000
MAX_COLUMNS = 2_000
MAX_CELLS = 6_000_000

MAX_UNPACKED_BYTES = 80 * 2**20
MAX_WORKBOOK_ELEMENTS = 2_500_000
