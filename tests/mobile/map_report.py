"""What the map pane of a running app has on its canvas, for the puppet to report and the benchmark to compare."""


def painted(group):
    """The serial number of each instruction, which is never used twice."""
    return [uid for each in group.children for uid in (painted(each) if hasattr(each, "children") else [each.uid])]


def map_report(pane):
    board = pane.ids.board
    pieces = board.counters.pieces
    return {
        "canvas": painted(board.canvas),
        "counters": {unit: painted(piece.group) for unit, piece in pieces.items()},
        "photographed": [unit for unit, piece in pieces.items() if piece.looks.photo],
        "tiles": len(board.sheet.tiles),
        "tracing": {key: painted(picture) for key, picture in board._tracing._painted.items()},
        "cursor": pane.cursor,
        "popup": type(pane.popup).__name__ if pane.popup else "",
        "overlays": {
            each.label: [label for mark in each.marks for label in mark.hexes] for each in pane.overlays.shown
        },
    }
