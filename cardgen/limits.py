"""The bounds on a deck. They stand far above real decks, and turn a slip into a quick refusal."""

DISTINCT_CARDS = 20_000
COPIES = 50_000
SOURCE_BYTES = 50_000_000  # of one source file, unpacked
NESTING = 64
NODES = 1_000_000  # keys and values in one file, with aliases expanded
IMAGE_PIXELS = 150_000_000
PLAYERS = 100
EXTENDS = 16  # decks in one chain of `extends`
TEXT = 1_000_000  # characters that one expression may build
CARD_TEXT = 20_000  # characters in one field of one card
STEPS = 200_000  # work of one expression or template: about one for each call, operator or loop turn
DECK_STEPS = 15 * STEPS  # of all a deck's expressions together, over its cards and player counts
CSS_TRACKS = 100  # rows or columns of one grid or table, or columns of one box
NUMBER_BITS = 4096
COLUMNS = 1_000  # in one card list
LIST_ITEMS = DISTINCT_CARDS + 100  # rows of a sheet, or items of one list: the cards, and room for a heading
