"""Paper sizes, and the sizes of what is printed on them, in millimetres."""

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 6.35
"""A quarter of an inch, which home printers leave blank."""
PRINTABLE = (
    min(size[0] for size in PAPERS.values()) - 2 * MARGIN,
    min(size[1] for size in PAPERS.values()) - 2 * MARGIN,
)
"""What fits on every paper, upright. The map's page keeps to it, so that its markers lie alike on all of them."""

HEX = 16.0
COUNTER = 12.7

TEXT_WIDTH, TEXT_HEIGHT = 188.0, 262.0
"""Of the upright pages."""
GUTTER = 6.0
