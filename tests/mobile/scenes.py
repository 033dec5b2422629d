"""Games for apps to play, and photos of them."""

from contextlib import contextmanager

from assistant.files.catalog import find_game
from hexsight.sample import sample_picture
from tests.support.hosts import hexsight, served

GAME = "evening"


@contextmanager
def hosted(folder, start, **options):
    """`start` is a scenario, or the text of a position. Called again for one folder, it resumes the game."""
    file = folder / f"{GAME}.hexsight"
    if "\n" in start:
        (folder / "position.toml").write_text(start, encoding="utf-8")
        start = folder / "position.toml"
    if not file.exists():
        made = hexsight("new", start, file, home=folder / "host")
        assert made.returncode == 0, made.stderr
    with served(file, home=folder / "host", **options) as host:
        yield host


def straight_to(host, *seats):
    return {"address": host.address, "code": host.code, "game": GAME, "seats": seats}


def photo_of(view, moves):
    """A JPEG of the bundled game as a view has it, but with some units in other hexes."""
    places = [(counter.face, moves.get(unit, counter.hex)) for unit, counter in view.counters.items()]
    return sample_picture(find_game("ossel"), [(face, label) for face, label in places if label])
