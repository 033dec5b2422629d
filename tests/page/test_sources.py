"""What can be read from the page's files, with no browser."""

import re
from typing import get_origin, get_type_hints

import pytest

from assistant.files.catalog import find_game, game_ids
from hexsight.host.lobby import room as lobby
from hexsight.host.web.page import FILES
from protocol import limits, messages, views

SOURCES = {name: path.read_text(encoding="utf-8") for name, path in FILES.items()}
MERGED = [name for name, shape in get_type_hints(views.View).items() if get_origin(shape) is dict]


@pytest.mark.parametrize(
    ("file", "line"),
    [
        ("host.js", f"VERSION = {messages.VERSION};"),
        ("host.js", f'LOBBY = "{messages.LOBBY}";'),
        ("host.js", f"LARGEST_MESSAGE = {limits.LARGEST_MESSAGE};"),
        ("views.js", str(MERGED).replace("'", '"')),
        ("board/overlays.js", f'verb: "{views.OVERLAY}"'),
        ("screens/table.js", f'TEACH = "{lobby.TEACH}";'),
    ],
)
def test_it_repeats_the_protocols_constants_truly(file, line):
    assert line in SOURCES[file]


def test_it_names_no_game_and_no_site_and_never_parses_markup():
    games = [find_game(name).title for name in game_ids()]
    banned = [*map(re.escape, games), r"https?://(?!www\.w3\.org/2000/svg)", "(inner|outer|Adjacent)HTML", "DOMParser"]
    assert [(name, found[0]) for name, text in SOURCES.items() if (found := re.search("|".join(banned), text))] == []
