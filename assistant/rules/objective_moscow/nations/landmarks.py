"""Asking once, on one screen, for the borders and capitals that the chapters watch."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.needs import place_need
from assistant.rules.objective_moscow.asking import ask_once
from assistant.rules.objective_moscow.chapter import Chapter, chapters
from assistant.rules.objective_moscow.geography import hexes_in
from assistant.rules.objective_moscow.nations.territory import named


@dataclass(frozen=True)
class FindLandmarks(Step, kind="om.find-landmarks"):
    """A country that is known in part is left to the questions about single hexes."""

    def run(self, play: Play) -> None:
        position = play.now
        watched = dict.fromkeys(place for chapter in chapters(position) for place in chapter.landmarks(position))
        missing = [place for place in watched if position.board.place(place) is None and not hexes_in(position, place)]
        if not ask_once(play, (place_need(position.game, place) for place in missing)):
            is_watched = bool(position.scenario.neutrals)
            ledgers = " A neutral's side and a capital's fall are set in the ledgers." * is_watched
            play.log(f"Not entered: {named(missing)}. The players see to the rules on these themselves.{ledgers}")
        play.done()


class Landmarks(Chapter):
    def before_set_up(self, position: Position) -> Iterable[Step]:
        return (FindLandmarks(),)
