"""The limits that the server enforces. Each is well above what a room needs. Lengths are in characters."""

MAX_MESSAGE_BYTES = 128 * 1024
# The request line and headers of an HTTP request.
MAX_HTTP_HEAD_BYTES = 32 * 1024
# The token bucket of one seat, the host or one projector: its capacity and its refill rate.
MESSAGE_BURST = 300
MESSAGES_PER_SECOND = 50
HELLO_TIMEOUT_SECONDS = 10
# Connections that have not sent a hello yet.
MAX_PENDING_CONNECTIONS = 5000
# The token bucket for failed attempts from one address: its capacity and its refill rate.
FAILED_ATTEMPT_BURST = 600
FAILED_ATTEMPTS_PER_SECOND = 0.5
MAX_CONNECTIONS = 50_000
MAX_CONNECTIONS_PER_SEAT = 12
# Connections to one workshop from projectors and visitors.
MAX_SPECTATORS = 1500
MAX_WORKSHOPS = 100_000
# Workshops that are loaded in memory.
MAX_OPEN_WORKSHOPS = 5000
MAX_TEAMS = 300
MAX_SEATS = 1000
MAX_CARDS = 200
# In whichever unit the size was entered.
MAX_FURNITURE_SIZE = 10_000
MAX_MATCH_TEAMS = 24
MAX_MATCH_CARDS = 10
MAX_CHAT_MESSAGE_LENGTH = 300
# Low enough that a workshop with this many messages of the maximum length can still be imported.
MAX_CHAT_MESSAGES = 30_000
MAX_CHAT_MESSAGES_PER_SEAT = 1000
MAX_LESSON_LENGTH = 20_000
MAX_PLANNED_CORRECTIONS = 30
MAX_NAME_LENGTH = 40
MAX_TITLE_LENGTH = 80
MAX_NUMBER_LENGTH = 32
