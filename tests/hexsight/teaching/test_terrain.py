import pytest

from assistant.board import Board
from assistant.drawing.geometry import between
from assistant.drawing.layout import layout_of
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from calibration.adopting import adopt
from calibration.calibration import save
from hexsight.teaching import rooms
from protocol.prompts import Action
from tests.calibration.survey.maps import EXAMPLES, TERRAIN, calibrated
from tests.hexsight.host.tables import asynchronous
from tests.hexsight.teaching.painters import Painter, as_a_strangers, calibrated_photo
from tests.hexsight.teaching.rooms import stroke, teaching

TAPS = 100
AT = layout_of(Board(find_scenario("yugoslavia")[1].facts).grid).centres


def stored(home, game="yugoslavia"):
    return Copy(*find_scenario(game), home).setting().board


def through(brush, *labels, mode="draw"):
    return {"brush": brush, "mode": mode, "stroke": stroke(*map(AT.get, labels))}


def listed(owner, title):
    sections = [section for section in owner.view.sections if section.title.startswith(title)]
    return {entry.text: entry.value for section in sections for entry in section.entries}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "size"), [("ossel/bridges-at-dawn", (1600, 1200)), ("ossel/road-to-valdenne", (4000, 3000))]
)
@asynchronous
async def test_the_bundled_map_is_taught_from_a_rendered_photo(home, monkeypatch, name, size):
    printed, (game, scenario) = Board(find_scenario(name)[1].facts), as_a_strangers(name)
    monkeypatch.setattr(rooms, "find_scenario", lambda _: (game, scenario))
    adopt(copy := Copy(game, scenario, home), calibrated_photo(name, printed.grid, size, seed=3))
    async with teaching(home, name, "terrain") as owner:
        painter = Painter(owner, game, printed)
        await painter.teach(TAPS)
    hexes, hexsides = painter.errors(copy.setting().board)
    print(f"{painter.taps} taps and strokes left {hexes} hexes and {hexsides} of {len(painter.links)} hexsides wrong")
    assert painter.taps <= TAPS
    assert hexes <= 0.01 * len(printed.neighbours)
    assert hexsides <= 0.01 * len(painter.links)


@pytest.mark.slow
@asynchronous
async def test_proposals_follow_each_stroke_and_are_facts_only_once_accepted(home):
    copy = Copy(*find_scenario("bundeswehr"), home)
    copy.folder.mkdir(parents=True)
    save(calibrated(), copy.calibration)
    async with teaching(home, "bundeswehr") as owner:
        await owner.connection.act(Action("open/terrain"))
        await owner.connection.until(lambda view: view.prompt.progress)
        await owner.settled()
        blank = owner.view.board
        for label, terrain in EXAMPLES.items():
            await owner.do("paint", through(terrain, label))
        assert (listed(owner, "So far")["Woods"], owner.view.board) == ("3 known, 11 proposed", blank)
        assert stored(home, "bundeswehr").terrain("0304") is None
        doubts = listed(owner, "Doubts")
        await owner.do("accept", {"what": "sure"})
        board = stored(home, "bundeswehr")
        assert {label for label, name in TERRAIN.items() if board.terrain(label) != name} == doubts.keys()
        await owner.do("undo")
        assert listed(owner, "So far")["Woods"] == "3 known, 11 proposed"

        save(calibrated(upside_down=True), copy.calibration)
        await owner.do("paint", through("clear", "0606"))
        assert listed(owner, "So far")["Woods"] == "3 known"
        assert "survey" in [form.verb for form in owner.view.prompt.forms]


@asynchronous
async def test_a_finger_paints_draws_erases_and_undoes_with_no_photo(home):
    async with teaching(home, page="terrain") as owner:
        assert "until the map has been photographed" in owner.notes
        await owner.do("paint", through("woods", "0202", "0204"))
        await owner.do("paint", through("woods", "0203", mode="erase"))
        assert list(map(stored(home).terrain, ("0202", "0203", "0204"))) == ["woods", None, "woods"]
        assert [field.value for field in (await owner.form("paint")).fields] == [("woods",), ("erase",), ()]
        assert (await owner.form("paint", {"brush": "road"})).fields[1].value == ("draw",)
        await owner.do("undo")
        assert stored(home).terrain("0203") == "woods"

        await owner.do("paint", through("road", "0502", "0504"))
        await owner.do("paint", {"brush": "bridge", "stroke": stroke(between(AT["0502"], AT["0503"]))})
        assert stored(home).hexsides("road") == [("0502", "0503"), ("0503", "0504")]
        assert stored(home).hexsides("bridge") == [("0502", "0503")]
        assert stored(home).has("road", "0504", "0505") is None
        await owner.do("complete", {"what": "road"})
        assert stored(home).has("road", "0504", "0505") is False
        await owner.do("reopen", {"what": "road"})
        assert stored(home).has("road", "0504", "0505") is None
        await owner.do("paint", {"brush": "woods", "stroke": stroke((-5, -5))})
        assert "missed the map" in owner.notes


@asynchronous
async def test_half_a_place_waits_as_a_draft_through_a_restart(home):
    async with teaching(home, page="terrain") as owner:
        await owner.do("paint", through("zagreb", "1601", "1610"))
        refused = await owner.attempt("complete", {"what": "zagreb"})
        assert "19 hexes, not 10" in refused.refusal[0].text
        assert stored(home).place("zagreb") is None
    async with teaching(home, page="terrain") as owner:
        await owner.do("paint", through("zagreb", "1701", "1710"))
        await owner.do("paint", through("zagreb", "1710", mode="erase"))
        await owner.do("complete", {"what": "zagreb"})
        assert len(stored(home).place("zagreb")) == 19


@asynchronous
async def test_a_zone_fills_once_its_border_reaches_from_edge_to_edge(home):
    async with teaching(home, "dmz", "terrain") as owner:
        refused = await owner.attempt("paint", through("north-korea", "0501", "0104"))
        assert "must have 1001 on it or inside it" in refused.refusal[0].text
        await owner.do("paint", through("north-korea", "0105", "0908"))
        assert (await owner.attempt("complete", {"what": "north-korea"})).refusal
        await owner.do("paint", through("north-korea", "0908", "3905"))
        await owner.do("paint", through("north-korea", "2020"))
        await owner.do("complete", {"what": "north-korea"})
        assert {"2002", "2015", "2020"} & stored(home, "dmz").place("north-korea") == {"2002", "2020"}
