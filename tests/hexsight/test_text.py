"""What somebody else has typed stays text on a page, on paper and on a terminal."""

import pytest

from hexsight.cli import main
from protocol.client import Connection
from protocol.messages import LOBBY, Download
from tests.hexsight.host.callers import call, session
from tests.hexsight.host.tables import asynchronous, table
from tests.support.added_games import GAME, edit, write_example
from tests.support.games import action

MARKUP = '<img src="x.png"/> & <b>'


def add_game(home, title):
    edit(write_example(home / "games") / GAME, 'title = "Heron Marsh"', f"title = {title}")


def test_an_added_games_title_is_printed_as_it_is(home, opencv):
    import pypdfium2

    from hexsight.host.lobby.printing import make_pdf

    add_game(home, f"'{MARKUP}'")
    with pypdfium2.PdfDocument(make_pdf(home, "heron-marsh", "first-light", "markers", "a4")) as pdf:
        assert MARKUP.upper() in pdf[0].get_textpage().get_text_bounded()


def test_a_terminal_is_sent_no_instruction_from_a_file_or_its_name(home, capsys):
    add_game(home, r'"\u001b[2J\u009b1m\u202eMarsh"')
    main(["games"])
    main(["export", "\x1b[2J.hexsight"])
    out, errors = capsys.readouterr()
    assert "\ufffd[2J\ufffd1m\ufffdMarsh" in out
    assert "\ufffd[2J.hexsight" in errors


@pytest.mark.slow
@asynchronous
async def test_names_are_text_in_the_report_and_on_the_photo_page(home):
    add_game(home, f"'{MARKUP}'")
    async with table(home) as (hosted, first, _), Connection(first.host, LOBBY) as lobby:
        game = (await lobby.act(action("start", game="heron-marsh", name=MARKUP))).goto
        first.host.device = MARKUP
        async with Connection(first.host, game) as device, session(hosted.addresses[0]) as stranger:
            await device.sit([device.view.seats[0].id])
            report = (await first.host.download(Download("", f"/games/{game}/report"))).decode()
            for page in (report, (await call(stranger, "GET", "/photo"))[1]):
                assert "&lt;img src=" in page and "<img" not in page
