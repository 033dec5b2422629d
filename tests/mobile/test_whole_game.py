"""The bundled game from set-up to its winner: a real host, real zeroconf, and two apps that are only touched."""

import secrets
from random import Random

import pytest

from assistant.files.catalog import find_game
from tests.mobile.commander import Commander
from tests.mobile.device import PHONE, TABLET
from tests.mobile.scenes import GAME, hosted, photo_of


@pytest.mark.slow
def test_two_apps_play_the_bundled_game_to_its_winner(open_app, tmp_path):
    name = f"Laptop {secrets.token_hex(3)}"  # other tests may be hosting on this machine too
    apps = tablet, phone = open_app("Ann", TABLET), open_app("Bob", PHONE)
    commander = Commander(find_game("ossel"), Random(1), marches=2, last_march=2)
    (tmp_path / "watched").mkdir()
    with hosted(tmp_path, "ossel/bridges-at-dawn", name=name, camera=tmp_path / "watched") as host:
        join(tablet, name, host.code, "Kestrian")
        join(phone, name, host.code, "Marenne")
        tablet.press("They are in place")
        move_by_photo(tablet, commander, tmp_path / "table.jpg")
        acting = tablet
        while not in_step(apps, acting).score.final:
            acting = next(app for app in apps if app.form)
            commander.play(acting)

    score = tablet.view.score
    leader = max(score.sides, key=lambda side: side.points)
    assert leader.name in score.verdict
    assert all(app.shows("The game is over") and app.shows(score.verdict) for app in apps)
    assert tablet.view.record.turn == 6
    assert commander.done["roll"] >= 5
    assert {"table", "fire", "turn-over", "retreat", "advance"} <= commander.done.keys()


def join(app, host_name, code, seat):
    card = f"Bridges at Dawn · Set-up\nOn {host_name} · {GAME}"
    app.until_shown(card)
    app.press(card)
    app.until_shown("Join code")
    for digit in code:
        app.press(digit)
    app.until_shown("Choose your side")
    app.press(seat)
    app.until_seated()
    assert app.shows(f"You are {seat}")


def move_by_photo(app, commander, file):
    unit, end = commander.march(app)
    app.press("Clear")
    file.write_bytes(photo_of(app.view, {unit: end, next(other for other in app.pieces if other != unit): ""}))
    app.press("Photo")
    app.press("Send a photo of the map")
    app.press("Folder or file")
    app.retype(file.parent)
    app.press(file.name)
    app.until_shown("The photo shows 1 move")
    assert app.pieces[unit] != end
    assert any(mark.kind == "arrow" and mark.hexes[-1] == end for mark in app.marks)
    app.until(lambda app: app.controls.count("See the picture") == 2)
    assert app.shows("1 in doubt")
    assert app.shows("Camera: ")
    app.press("See the picture")
    assert app.controls == ["Close"]
    app.key("escape")
    app.press("Accept")
    assert app.pieces[unit] == end
    app.press("It is there")  # meanwhile the notices have swapped their pictures for ones not yet fetched


def in_step(apps, acting):
    """Wait for the other app to hear of the last action, check that both show the same game, and return it."""
    view = acting.view
    for app in apps:
        if app is not acting:
            app.until(lambda other: other.view.revision == view.revision)
        assert (app.view.counters, app.view.record, app.view.score) == (view.counters, view.record, view.score)
        assert app.view.log[-1:] == view.log[-1:]
        assert app.pieces == {unit: counter.hex for unit, counter in view.counters.items() if counter.hex}
        assert app.shows(view.record.phase)
    return view
