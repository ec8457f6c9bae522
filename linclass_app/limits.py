"""The bounds that keep one visitor from spoiling the server for the rest."""

MAX_POINTS = 10_000
# Of a scene's table, ticked or not. Its cells are its points times its columns.
MAX_COLUMNS, MAX_CELLS = 1_000, 2_000_000
# A table with more cells than this is held, sent and stored once. Scenes name it by its hash.
LARGE_TABLE_CELLS = 20_000
# The rows that differ from such a table. With more, the scene gets a table of its own.
MAX_CHANGED_CELLS = 20_000
# Texts: the characters of one and of all, and the size of the vocabulary.
MAX_TEXT_LENGTH, MAX_TEXT_CHARACTERS, MAX_WORDS = 5_000, 4_000_000, 5_000
# Character groups take several times as long to count as words.
MAX_CHARACTERS_IN_GROUPS = 1_000_000
MAX_CLASSES = 10
MAX_COMPARED = 6
MAX_NAME_LENGTH = 60
MAX_COORDINATE = 1e12
MAX_QUERIES = 8
MAX_PASTED_CHARACTERS = 300_000
# The boxes in a row of typed numbers: a bias and 100 weights.
MAX_TYPED_COLUMNS = 101

MAX_KNOBS = 100
MAX_KNOB_NUMBERS = 400

# A deck travels in one message, beside a scene. Its size is that of its JSON without spaces.
MAX_DECK_BYTES = 1_000_000
MAX_DECK_STEPS = 60
MAX_QUESTION_POINTS = 1_000
# With more points than this, a question keeps the teacher's numbers.
MAX_VARIANT_POINTS = 200
MAX_TRIES = 5
MAX_QUESTION_VERSIONS = 100
# Hand-in files: the size of one, and how many and how much the editor holds. The command takes any number.
MAX_HAND_IN_BYTES = 500_000
MAX_SUBMISSIONS, MAX_SUBMISSIONS_BYTES = 2_000, 10_000_000
# A platform's zip: its size in the editor, and anywhere its files and what is unpacked of them.
MAX_DROPPED_BYTES, MAX_ZIP_ENTRIES, MAX_UNPACKED_BYTES = 20_000_000, 10_000, 50_000_000
MAX_GRADEBOOK_BYTES = 5_000_000
MAX_GRADEBOOK_ROWS, MAX_GRADEBOOK_COLUMNS, MAX_GRADEBOOK_CELLS = 10_000, 2_000, 1_000_000

MAX_UNDO_STEPS = 100
# Summed over the undo history, so that a large scene keeps fewer steps. Of a large table, only the changes count.
MAX_UNDO_CELLS = 400_000
# The large tables that only Undo can bring back.
MAX_UNDO_TABLE_CELLS = MAX_CELLS
# The same for decks and hand-in files, as JSON. A step that several snapshots share counts once.
MAX_UNDO_BYTES = 3_000_000
# The browser keeps this many each way, for after a reload or a restart.
KEPT_UNDO_STEPS = 20

MAX_SESSIONS = 1_000
# Jobs of more than a quarter of a second that are under way at once. The rest wait.
MAX_LONG_JOBS = 3
# With more points than this, or a large table, fits take megabytes. Only a few visitors' are kept between pictures.
LARGE_SCENE_POINTS = 1_000
MAX_LARGE_SCENES_REMEMBERED = 4

MAX_CLIENTS = 500
MAX_MESSAGE_BYTES = 2_000_000
MAX_EDITS_PER_MESSAGE = 200

# Rooms. A whole class, or several, may share one address.
MAX_MEMBERS = 1_000
MAX_PHONES = 3_000
MAX_ROOMS, MAX_ROOMS_AN_ADDRESS = 100, 30
# Different ones, from one address in ten minutes.
MAX_WRONG_CODES, MAX_KEYS_TRIED = 300, 100
MAX_STUDENT_EDITS_A_SECOND = 20
# A room that has reached either asks no new question until its teacher deletes the answers.
MAX_RECORDED_ANSWERS, MAX_RECORD_BYTES = 10_000, 1_000_000
# The students', on all its boards.
MAX_ROOM_POINTS = 15_000
# What the teacher's browser keeps of a room comes back in one message.
MAX_KEPT_ROOM_BYTES = 8_000_000
# Students' copies count as sessions, and leave this many for everyone else.
SESSIONS_KEPT_FROM_COPIES = 300
# By the clock: with no teacher, and with nothing happening.
ROOM_DESERTED_SECONDS, ROOM_IDLE_SECONDS = 15 * 60, 3 * 3600

# Processor time, not time on the clock: a busy server does not cut fits shorter.
FIT_SECONDS = 1.5
PICTURE_SECONDS = 15.0
EXPERIMENT_SECONDS = 60.0
QUESTION_SECONDS = 3.0

# For each side of a cross-check to classify places. It compares as many as both have reached by then.
CROSS_CHECK_SECONDS = 2.0
# scikit-learn runs in this many processes, each ended if a job takes this long. Others wait, by the clock, for so long.
WORKERS, WORKER_SECONDS, WORKER_PATIENCE = 2, 10.0, 30.0
