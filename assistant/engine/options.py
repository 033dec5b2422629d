"""Setting the switches: the optional rules, which are agreed before anything is set up, and the rulings."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.files.section import one_of
from assistant.switches import Option, Switch
from protocol.prompts import Action, Form, Note, Prompt

ON, OFF = "on", "off"


def with_switches(position: Position, settings: Mapping[str, bool]) -> Position:
    """`settings` are by name, as a person typed them."""
    known = [switch.id for switch in position.rules.switches]
    switches = position.state.switches | {one_of(name, known, "switch"): on for name, on in settings.items()}
    return replace(position, state=replace(position.state, switches=switches))


def choose_setting(filling: Filling, switch: Switch, label: str) -> None:
    filling.choose(switch.id, label, {ON: switch.on, OFF: switch.off}, ON if filling.position.is_on(switch) else OFF)


def set_switch(play: Play, switch: Switch, picks: Picked) -> None:
    play.change(switches=play.state.switches | {switch.id: picks.one(switch.id) == ON})
    play.log(play.now.citing(switch).text, switch.case)


def switch_title(switch: Switch) -> str:
    return f"{switch.title} ({switch.case})"


@dataclass(frozen=True)
class ChooseOptions(Step, kind="choose-options"):
    def run(self, play: Play) -> None:
        if not _open_options(play.now):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return position.all_sides

    def describe(self, position: Position) -> Prompt:
        return Prompt("Optional rules", "Agree on these before you set up.")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "options", "Options")
        for option in _open_options(position):
            choose_setting(filling, option, switch_title(option))
        return (filling.form("Play with these"),)

    def on_options(self, play: Play, picks: Picked) -> None:
        for option in _open_options(play.now):
            set_switch(play, option, picks)


@dataclass(frozen=True)
class Cite(Step, kind="cite"):
    """Say that a ruling decides what comes next."""

    ruling: Note

    def run(self, play: Play) -> None:
        play.cite(self.ruling)
        play.done()


def _open_options(position: Position) -> list[Switch]:
    options = [switch for switch in position.rules.switches if isinstance(switch, Option)]
    return [option for option in options if option.id not in position.state.switches]
