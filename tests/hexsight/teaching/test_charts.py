import json
from contextlib import closing
from random import Random

from assistant.history import past_view
from assistant.match import Match
from hexsight.cli import main
from tests.hexsight.host.tables import asynchronous
from tests.hexsight.teaching.rooms import teaching
from tests.support.games import action, position


def cells(owner):
    chart = owner.view.prompt.forms[0].fields[0].chart
    return {cell.id.split("/", 2)[-1]: cell for row in chart.cells for cell in row}


async def press(owner, cell, key):
    return await owner.attempt("cell", {"cell": [cells(owner)[cell].id, key]})


@asynchronous
async def test_cells_are_entered_queried_confirmed_corrected_and_cleared(home):
    async with teaching(home, page="charts") as owner:
        assert owner.view.prompt.title == "Soviet Ground Support Points (17.1)"
        assert [(cells(owner)[at].text, cells(owner)[at].mark) for at in ("3/A", "4/A")] == [("9", ""), ("", "")]
        await press(owner, "4/A", "12")
        assert (cells(owner)["4/A"].text, cells(owner)["4/A"].mark, cells(owner)["4/A"].queried) == ("12", "•", True)
        assert "12 at die 4, column A breaks the table's trend: die 3, column A has 9" in owner.notes
        await press(owner, "4/A", "confirm")
        assert (cells(owner)["4/A"].queried, owner.notes) == (False, "")
        await owner.do("number", {"cell": cells(owner)["4/A"].id, "number": 15})
        assert cells(owner)["4/A"].queried
        await press(owner, "4/A", "clear")
        assert cells(owner)["4/A"].text == ""
        assert "not yours to clear" in (await press(owner, "3/A", "clear")).refusal[0].text

        await owner.do("chart", {"chart": "active"})
        await press(owner, "6/+12", "Ax")
        await press(owner, "6/-7", "confirm")
        assert [cells(owner)[at].mark for at in ("1/0", "6/0", "6/-7", "6/+12")] == ["", "*", "•", "•"]
        await press(owner, "6/+12", "clear")
        assert (cells(owner)["6/+12"].text, cells(owner)["6/+12"].mark) == ("Ex", "*")
        await owner.do("confirm-all")
        assert owner.view.prompt.text.startswith("Complete")


@asynchronous
async def test_text_and_files_are_taken_whole_or_not_at_all(home):
    async with teaching(home, page="charts") as owner:
        await owner.do("paste", {"text": "3 9 9 7 4 0 0 1\n4 8 7 5 3 0 0 0"})
        assert "Corrected die 3, column G: 1, where it was 0 (the rulebook)" in owner.notes
        assert [cells(owner)[at].mark for at in ("3/A", "3/G", "4/A")] == ["", "•", "•"]
        bad = await owner.upload(b"5,7,7,5,3,0,0,0\n6,7,7,x,3,0,0,0", "air.csv")
        assert "air.csv: line 2: die 6, column C" in (await owner.attempt("csv", {"file": bad})).refusal[0].text
        assert cells(owner)["5/A"].text == ""
        await owner.do("csv", {"file": await owner.upload(b"5,7,7,5,3,0,0,0\n6,7,7,4,3,0,0,0", "air.csv")})
        await owner.do("next-chart")
        assert owner.view.prompt.title.startswith("NATO")

        await owner.do("chart", {"chart": "terrain"})
        assert cells(owner)[""].text == "–"
        await owner.do("cell", {"cell": ["chart/town/move", "½"]})
        assert "whole number" in (await owner.attempt("cell", {"cell": ["chart/town/shift", "½"]})).refusal[0].text


@asynchronous
async def test_a_correction_reaches_an_open_games_next_roll_and_not_its_last(home, tmp_path):
    start, both = position("a soviet armor 4-2-12 0504\nd yugoslav infantry 1-2-8 0505"), ["soviet", "nato"]
    with closing(Match.start_from(tmp_path / "game", start, home, Random(1))) as match:
        roll = action("die", die=6)
        for step in (action("end-phase"), action("die", die=1), action("attack", on="d", by="a", table="mobile"), roll):
            match.act("soviet", step)
        fought, revision = match.position.state.last_combat, match.revision
        async with teaching(home, page="charts") as owner:
            await owner.do("chart", {"chart": "mobile"})
            await press(owner, f"6/{fought.heading}", "De")
        match.follow_copy()
        match.undo(both)
        match.redo(both)
        assert match.position.state.last_combat == fought
        match.undo(both)
        match.act("soviet", roll)
        assert match.position.state.last_combat.result[:2] == "De" != fought.result[:2]
        assert past_view(match, revision, "").working == fought


def test_the_command_does_the_same(tmp_path, capsys):
    def run(*words):
        return main(["charts", *words]), *capsys.readouterr()

    def cell(chart, row, column):
        listed = json.loads(run("yugoslavia", chart, "--json")[1])["cells"]
        (found,) = (each for each in listed if (each["row"], each["column"]) == (row, column))
        return found["value"], found["source"], bool(found["query"])

    assert "Soviet Ground Support Points: 21 to fill in" in run("yugoslavia")[1]
    assert cell("terrain", "town", "shift") == (2, "inferred", False)
    assert "Queried: Ae at die 3, column +4,5" in run("yugoslavia", "active", "--set", "3/+4,5=ae")[1]
    run("yugoslavia", "active", "--confirm", "3/+4,5")
    assert cell("active", "3", "+4,5") == ("Ae", "owner", False)
    run("yugoslavia", "active", "--clear", "all")
    assert cell("active", "3", "+4,5") == ("Ax", "transcription", False)
    (tmp_path / "terrain.csv").write_text("town;1⅓;2\ncity;0,5;3", encoding="utf-8")
    assert run("yugoslavia", "terrain", "--read", str(tmp_path / "terrain.csv"))[0] == 0
    assert cell("terrain", "town", "move") == (4 / 3, "owner", False)
    assert run("yugoslavia", "terrain", "--read", "none.csv") == (
        2,
        "",
        "hexsight: none.csv: no such file or directory\n",
    )
    assert run("yugoslavia", "--clear", "all")[0] == 2


@asynchronous
async def test_a_paste_that_is_too_long_is_said_to_be(home):
    async with teaching(home, page="charts") as owner:
        text = {"text": "Ae\t" * 7000}
        assert (await owner.form("paste", text)).notes[0].text.startswith("That is too long: 21,000 characters")
        assert "too long" in (await owner.attempt("paste", text)).refusal[0].text
