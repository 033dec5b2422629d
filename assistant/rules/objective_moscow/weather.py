"""17.0 Weather. What it does to movement and zones is with those, and rail and the advance ask `hexes_under`."""

from collections.abc import Iterable, Mapping

from assistant.engine.position import Position
from assistant.engine.rules import Correction, Ledger
from assistant.engine.state import INTERPHASE, Step
from assistant.game import Scenario
from assistant.hexes import Hex
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.geography import WEATHER_AREAS, hexes_in
from assistant.rules.objective_moscow.terms import terms, terms_of
from assistant.rules.objective_moscow.weather_areas import (
    AREAS,
    CLEAR,
    CLOUDS,
    FREEZE,
    KINDS,
    RAIN,
    SNOW,
    WEATHER,
    hexes_under,
    track,
)
from assistant.rules.objective_moscow.weather_roll import CORRECT_CELL, RollWeather, cell_form, correct_cell
from assistant.units import Unit
from protocol.prompts import Note
from protocol.views import Entry

__all__ = ["CLOUDS", "FREEZE", "RAIN", "SNOW", "Weather", "hexes_under"]


class Weather(Chapter):
    corrections: Mapping[str, Correction] = {CORRECT_CELL: (cell_form, correct_cell)}

    def corrections_in(self, scenario: Scenario) -> Mapping[str, Correction]:
        return self.corrections if terms_of(scenario).is_campaign else {}

    def opening_steps(self, position: Position) -> Iterable[Step]:
        return [RollWeather()] if position.state.phase == INTERPHASE and terms(position).is_campaign else []

    def attack_bar(self, position: Position, unit: Unit, target: Hex) -> Note | None:
        """17.21 The weather counts where it takes off and where it fights, and not on the way."""
        if unit.face.factors.limited_weather:
            for label in (unit.location, target):
                if label in hexes_under(position, CLOUDS, RAIN, SNOW):
                    return Note("17.21", f"The weather in {label} grounds limited-weather aircraft.")
        return None

    def reminders(self, position: Position) -> Iterable[Note]:
        areas = zip(AREAS, WEATHER_AREAS, track(position), strict=False)
        unmapped = [
            f"{KINDS[kind].lower()} in {digit}"
            for digit, area, kind in areas
            if kind != CLEAR and not hexes_in(position, area)
        ]
        return [
            Note("17.21", f"Weather in areas that have not been entered is yours to apply: {', '.join(unmapped)}.")
        ] * bool(unmapped)

    def ledgers(self, position: Position) -> Mapping[str, Ledger]:
        areas = AREAS if terms(position).is_campaign else ""
        return {WEATHER + area: Ledger(f"Weather in Area {area}", KINDS) for area in areas}

    def ledger_entries(self, position: Position) -> Iterable[Entry]:
        weather = dict(zip(AREAS, track(position), strict=False))
        areas = {kind: [area for area in weather if weather[area] == kind] for kind in KINDS if kind != CLEAR}
        entries = [
            Entry(f"Weather: {KINDS[kind].lower()}", ", ".join(each), "17.21") for kind, each in areas.items() if each
        ]
        return entries or [Entry("Weather", "all clear", "17.21")] * terms(position).is_campaign
