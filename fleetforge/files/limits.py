"""How much input is accepted. Each limit is far above real use; docs/formats.md lists them."""

MB = 1_000_000

FLEET_BYTES = 1 * MB
DOCUMENT_BYTES = 20 * MB
NESTING = 32
MODELS_IN_FLEET = 10_000
PICKS_IN_ROSTER = 5_000
PICK_NESTING = 14  # Two levels of a file each.
BATTLESCRIBE_NESTING = 100  # Levels of XML.
BATTLESCRIBE_NUMBER = 10**9
CARDS_IN_CATALOGUE = 5_000
BATTLESCRIBE_BYTES = 50 * MB
OPTIONS_ON_IMPORTED_SHIP = 100
ZIP_MEMBERS = 20_000
ZIP_UNPACKED_BYTES = 200 * MB
DOWNLOAD_BYTES = 50 * MB
DOWNLOAD_SECONDS = 120
LISTS_IN_BACKUP = 2_000
WEB_FIELDS = 1_000
PLAYERS = 2_000
TABLE_ROWS = 50_000
TABLE_CELLS = 2_000_000
TYPED_LINES = 50_000
FREE_LINES = 3_000  # Of those, the ones that are not from our own exports.
FREE_CHARACTERS = 200_000


def in_megabytes(size: int) -> str:
    return f"{size / MB:g} MB"
