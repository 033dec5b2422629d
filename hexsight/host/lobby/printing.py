"""The lobby's form that saves something to print, and the PDF at the route that it answers with."""

from pathlib import Path

from assistant.engine.forms import Filling
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.files.section import one_of
from calibration.printkit.paper import PAPERS
from hexsight.host.lobby.starting import all_games, choose_scenario
from protocol.messages import Download
from protocol.prompts import Action, Form, Note

PRINT = "print"
ROUTE = "/print/{game}/{scenario}/{sheets}/{paper}"
KIT, MARKERS, TAGS = "kit", "markers", "tags"
TITLES = {KIT: "Map, counters, charts and rules", MARKERS: "Corner markers", TAGS: "Counter tags for a poor camera"}
ADVICE = Note("", "Print it one-sided at actual size (100%), not shrunk to fit.")


def printing(draft: Action) -> tuple[Form, Download]:
    filling = Filling(None, draft, PRINT, "Print a game or camera aids")
    game, scenario = choose_scenario(filling, all_games())
    offered = [*[KIT] * game.print_and_play, *[MARKERS] * (not scenario.map.markers), *[TAGS] * game.has_tags]
    sheets = filling.choose(f"{game.id}-sheets", "Sheets", {one: TITLES[one] for one in offered}, offered[0])
    paper = filling.choose("paper", "Paper", PAPERS.keys(), "a4")
    path = ROUTE.format(game=game.id, scenario=scenario.id, sheets=sheets, paper=paper)
    return filling.form("Save the PDF", hints=[ADVICE]), Download(f"{game.id}-{scenario.id}-{sheets}.pdf", path)


def make_pdf(home: Path, game: str, scenario: str, sheets: str, paper: str) -> bytes:
    """It takes seconds, and needs OpenCV. The words are those of `ROUTE`."""
    sheets, paper = one_of(sheets, list(TITLES), "kind of sheet"), one_of(paper, list(PAPERS), "paper")
    copy = Copy(*find_scenario(f"{game}/{scenario}"), home)

    from calibration.printkit.camera_aids import marker_page, tag_pages
    from calibration.printkit.document import bind
    from calibration.printkit.kit import make_kit

    if sheets == KIT:
        return make_kit(copy.game, copy.scenario, paper)
    if sheets == MARKERS:
        return bind(copy.game.title, [marker_page(copy.game, copy.scenario)], paper)
    return bind(copy.game.title, [tag_pages(copy.game, copy.scenario, copy.facts())], paper)
