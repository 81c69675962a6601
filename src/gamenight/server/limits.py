"""How much the server takes on. docs/server.md lists these for whoever runs it."""

from gamenight.common.files import MEGABYTE
from gamenight.packs import pictures

# Requests
HEADER_BYTES = 256 * 1024
BODY_BYTES = 16 * 1024
UPLOAD_MEGABYTES = 2
UPLOAD_BYTES = UPLOAD_MEGABYTES * MEGABYTE
PICTURE_UPLOAD_MEGABYTES = pictures.MOST_MEGABYTES + 1  # with room for the rest of the form
ZIP_UPLOAD_MEGABYTES = 250
UPLOAD_MEGABYTES_AT_ONCE = 500  # of all the uploads of pictures that are under way
REQUESTS_AT_ONCE = 600
REQUESTS_A_SECOND = 100
SECONDS_BETWEEN_HEALTH_CHECKS = 1  # whoever asks sooner gets the last answer

# The house password. One address alone must not be able to use up what all may try.
PASSWORD_LENGTH = 200
WRONG_PASSWORDS_AT_ONCE = 10  # from one address
WRONG_PASSWORDS_A_SECOND = 1 / 60
ALL_WRONG_PASSWORDS_AT_ONCE = 100  # from all addresses together
ALL_WRONG_PASSWORDS_A_SECOND = 1 / 10

# Sockets. A request that waits for its turn counts as one.
SOCKETS = 2000
SOCKETS_FOR_A_SEAT = 8
SOCKETS_FOR_SPECTATORS = 20  # of one table
SOCKETS_FROM_AN_ADDRESS = 200
HEARTBEAT_SECONDS = 3  # live.js knows it too
SIGNAL_BYTES = 1024  # of one message from a page
SIGNALS_AT_ONCE = 100
SIGNALS_A_SECOND = 5

# Presence
SECONDS_TO_BE_AWAY = 2  # after a page is hidden
SECONDS_TO_CHANGE_PAGE = 5  # for which somebody whose page has closed is shown as they were
SECONDS_OF_SILENCE = 7  # before an open page counts as offline
SECONDS_OF_A_PROGRAMS_SILENCE = 90  # longer than a request may wait for its turn

# Tables
TABLES = 5000
NEW_TABLES_AT_ONCE = 120
NEW_TABLES_A_SECOND = 1 / 30
TABLES_IN_MEMORY = 300  # more only while they have sockets open
IDLE_SECONDS = 600  # before a table that nobody uses leaves memory
MOVES_AT_A_TABLE = 10_000
MOVES_IN_A_TOUCH = 8  # one click on a board or a hint may stand for several moves
DEVICES_FOR_A_SEAT = 8
NAME_LENGTH = 24

# Rooms. docs/rooms.md works out the odds of guessing a short code from these.
ROOMS = 1000
NEW_ROOMS_AT_ONCE = 20
NEW_ROOMS_A_SECOND = 1 / 600
ROOMS_IN_MEMORY = 300  # more only while they are in use
ROOM_NAME_LENGTH = 40
PEOPLE_IN_A_ROOM = 20
FORMER_PEOPLE_OF_A_ROOM = 100
GAMES_IN_A_ROOM = 1000
SOCKETS_FOR_A_PERSON = 8  # on a room's own page
ROOM_CHANGES_AT_ONCE = 60  # by one device
ROOM_CHANGES_A_SECOND = 1
WRONG_CODES_AN_HOUR = 60  # from all addresses together
WRONG_CODES_AN_HOUR_FROM_AN_ADDRESS = 10
SECONDS_TO_RECONNECT = 4  # after a restart; live.js tries again every 3
HOURS_BETWEEN_EVENINGS = 6  # a longer gap between two games begins another evening

# Agreements
SECONDS_FOR_A_PROPOSAL = 300  # or for a request for a place
SECONDS_FOR_THE_OFFLINE = 45  # since they were last here, before a vote goes ahead without them
SECONDS_FOR_THE_AWAY = 120
SECONDS_OF_NEWS = 3600  # for which a page that opens is told what was agreed
PROPOSALS_AT_ONCE = 10  # by one device, at one table or in one room
PROPOSALS_A_SECOND = 1 / 10
PLACE_REQUESTS_OPEN = 3  # at one table or in one room
PLACE_REQUESTS_AT_ONCE = 5  # there, from one address
PLACE_REQUESTS_A_SECOND = 1 / 60

# Talk. The rates are for one person, on all their devices together.
MESSAGE_LENGTH = 300
MESSAGES_KEPT = 100  # of one conversation
MESSAGES_AT_ONCE = 10
MESSAGES_A_SECOND = 1 / 2
POINTINGS_AT_ONCE = 10
POINTINGS_A_SECOND = 1

# Pages
ROWS_ON_A_PAGE = 20
LOG_LINES_ON_A_PAGE = 1000
LINES_IN_A_RECAP = 300

# The database
DAYS_FOR_AN_UNPLAYED_TABLE = 30  # since its last visit
DAYS_FOR_AN_UNUSED_ROOM = 30  # with one person and no game
HOURS_FOR_A_PASS = 24  # the link that `gamenight data let-in` prints
DAYS_FOR_A_RECEIPT = 60
TIDYING_SECONDS = 3600

# The library of packs
PACKS = 1000
PACKS_FOR_AN_OWNER = 50
NEW_PACKS_A_SECOND = 1 / 60
PACK_KILOBYTES = 250
TYPED_LENGTH = 1000  # of one field in the editor, where too much is a fault to mend
UNDO_STEPS = 100
UNDO_KILOBYTES = 600  # of one pack's steps, compressed

# Pictures. packs/pictures.py has the limits on one picture, and on one pack's.
PICTURE_MEGABYTES = 5000
PICTURE_MEGABYTES_FOR_AN_OWNER = 500  # in their packs, and at the tables that they host
PICTURES_AT_ONCE = 2  # that are being decoded
SMALL_PICTURE_MEGABYTES_KEPT = 40

# Jobs: how many may be unfinished at once, and how many results stay in memory
HINTS_QUEUED = 8
HINTS_KEPT = 50
REVIEWS_QUEUED = 8
REVIEWS_KEPT = 50
SOLVES_QUEUED = 3
CHECKS_QUEUED = 4
CHECKS_KEPT = 20
PRINTS_QUEUED = 3

# Other packages' bots and games
SECONDS_FOR_A_PLUGIN_MOVE = 30  # or for a hint
SECONDS_FOR_A_PLUGIN_REVIEW = 180
