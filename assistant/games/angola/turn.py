"""What holds for one turn: the monsoon (17.33), a refit (17.32), and the random event (18.5)."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.rules.cold_war_battles.sequence import event_roller
from protocol.prompts import Prompt

MONSOON = range(6, 9)
NO_EVENT, UN_ATTENTION = "none", "un-attention"
LEAD = 10


def is_monsoon(position: Position) -> bool:
    return position.state.turn in MONSOON


def refit_key(side: str) -> str:
    """The turn of its one refit."""
    return f"refit/{side}"


def is_refitting(position: Position, side: str) -> bool:
    return side == position.state.phasing and position.count(refit_key(side)) == position.state.turn > 0


def event_key(position: Position) -> str:
    return f"event/{position.state.turn}"


def event(position: Position) -> str:
    """The side whose lead shifts its attacks, or another of `event_words`. Empty until it is rolled."""
    return position.word(event_key(position))


def event_words(position: Position) -> dict[str, str]:
    leads = {side: f"{position.side_name(side)} adjacent attacks shift 1 column right" for side in position.all_sides}
    return {NO_EVENT: "No event", **leads, UN_ATTENTION: "UN attention: 1 more VP for each unit eliminated"}


@dataclass(frozen=True)
class RandomEvent(Roll, kind="angola.event"):
    def run(self, play: Play) -> None:
        if event(play.now):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (event_roller(position),)

    def describe(self, position: Position) -> Prompt:
        text = f"On a 5, a side that leads by {LEAD} VP attacks a column better. A 6 draws UN attention (18.5)."
        return Prompt(f"Turn {position.state.turn}: roll for a random event", text)

    def rolled(self, play: Play, die: int) -> None:
        position = play.now
        behind, ahead = sorted(position.all_sides, key=position.adjustment)
        has_lead = position.adjustment(ahead) - position.adjustment(behind) >= LEAD
        happens = UN_ATTENTION if die == 6 else ahead if die == 5 and has_lead else NO_EVENT
        why = f", since no side leads by {LEAD} VP" * (die == 5 and not has_lead)
        play.note(event_key(position), happens)
        play.log(f"{event_words(position)[happens]}{why if happens == NO_EVENT else ', in this turn'}.", "18.5")
        play.done()
