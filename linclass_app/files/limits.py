"""How much a data file may hold. These bound the time and memory that reading one can take."""

# A scene's 2 million values take 50 MB as NumPy saves them, with 19 digits each.
MAX_FILE_BYTES = 50 * 2**20
MAX_LINES = 2_000_000
MAX_LINE_LENGTH = 100_000
MAX_COLUMNS = 2_000
MAX_CELLS = 8_000_000
# Of a table that is given for predictions.
MAX_PREDICTED_ROWS, MAX_PREDICTED_CELLS = 100_000, 2_500_000

# For the process that turns a workbook into text.
MAX_WORKBOOK_MEMORY = 200 * 2**20
MAX_WORKBOOK_SECONDS = 60
MAX_SHEET_CHARACTERS = 40 * 2**20
