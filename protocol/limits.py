"""How much a host takes from the network. `docs/limits.md` sets each figure beside real use."""

LARGEST_MESSAGE = 500_000
"""Bytes from a device, on a socket or to join."""
DEEPEST_MESSAGE = 16
"""Lists and objects within one another."""
LARGEST_VIEW = 64_000_000
"""Bytes in one message from a host."""

LARGEST_TEXT, LARGEST_PHOTO, LARGEST_FILE = 10_000_000, 70_000_000, 320_000_000
"""Bytes in an upload: a position or a letter, a picture of the table, and a file for a copy."""
MOST_MEGAPIXELS = 70
"""Room for a 64-megapixel phone."""
MOST_UPLOADS, MOST_UPLOADS_EACH = 16, 4
MOST_DOCUMENTS = 3
"""Reports and PDFs being made at once. Each takes a process."""

MOST_CONNECTIONS, MOST_CONNECTIONS_EACH = 500, 100
"""In all, and from one address."""
MOST_SOCKETS_EACH = 32
MOST_UNSENT = 8
"""Messages waiting for one socket. Further changes are merged, and sent once it has caught up."""
STALL_SECONDS = 30
"""For which a connection may take nothing that it is sent, or leave an upload or a request unsent."""

REQUESTS_A_SECOND, MOST_IN_A_BURST = 100, 1_000
"""Of one device: its actions, previews and steps through a replay."""
MOST_DEVICES, MOST_GAMES = 1_000, 64
LONGEST_DEVICE_NAME, LONGEST_HOST_NAME = 40, 60

FREE_GUESSES, LONGEST_WAIT_SECONDS = 5, 3600
MOST_GUESSERS = 512
"""Addresses whose wrong codes are counted apart. Any more count as one."""


def too_large(what: str, largest: int) -> str:
    return f"{what} is larger than the limit of {largest / 1e6:g} MB."
