"""3.1 How large the owner's sheets are and how they overlap, and putting right what was said of a hex."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.board import loose_sheets, sheets_of
from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.questions import fact_text, feature_choices
from assistant.engine.state import Step
from assistant.facts import OWNER, Fact, Need, feature_key, sheet_key
from assistant.needs import extent_need, overlap_need
from assistant.rules.objective_moscow.asking import ask_once
from assistant.rules.objective_moscow.chapter import Chapter
from protocol.prompts import Action, Form

OVERLAPS = (("NW", "SW"), ("SE", "SW"), ("NE", "SE"))
CORRECT = "correct-feature"


@dataclass(frozen=True)
class SurveySheets(Step, kind="om.survey"):
    def run(self, play: Play) -> None:
        if not ask_once(play, _extents(play.now)):
            play.log("A blank sheet stands in for one of yours, so its far edges are not the printed ones.", "3.1")
        if not ask_once(play, _overlaps(play.now)):
            play.log("Some sheets are not joined. Move units between them, and declare their supply, by hand.", "3.1")
        play.done()


def _extents(position: Position) -> list[Need]:
    known, shipped = position.known.facts, position.scenario.map.facts
    names = (sheet.sheet for sheet in sheets_of(known))
    return [extent_need(name) for name in names if known[sheet_key(name)] == shipped.get(sheet_key(name))]


def _overlaps(position: Position) -> list[Need]:
    facts = position.known.facts
    names, board = {sheet.sheet for sheet in sheets_of(facts)}, position.known.board
    pairs = (pair for pair in OVERLAPS if loose_sheets(facts) and names.issuperset(pair))
    return [overlap_need(*pair) for pair in pairs if not board.grid.joins(*pair)]


def _correction(position: Position, draft: Action) -> Form:
    filling, game = Filling(position, draft, CORRECT, "Correct a hex's country, airbase or the like"), position.game
    filling.hexes("hexes", "Hexes", count=(1, len(position.board.neighbours)))
    if chosen := filling.choose("group", "What", {group.id: group.title for group in game.legend.groups}):
        group = game.legend.group(chosen)
        filling.choose("place", group.title, feature_choices(game, group, group.choices(group.places)))
    return filling.form("Save")


def _correct(play: Play, picks: Picked) -> None:
    facts = {feature_key(picks.one("group"), label): Fact(picks.one("place"), OWNER) for label in picks.all("hexes")}
    play.learn(facts)
    play.log(f"Corrected: {'; '.join(fact_text(key, fact) for key, fact in facts.items())}.")


class Survey(Chapter):
    corrections = {CORRECT: (_correction, _correct)}  # noqa: RUF012 (never changed)

    def before_set_up(self, position: Position) -> Iterable[Step]:
        return [SurveySheets()] if _extents(position) or _overlaps(position) else []
