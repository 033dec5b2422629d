"""The random player, made busy and quick enough for armies of hundreds, and a made-up box for it to play from."""

from random import Random

from assistant.engine.forms import Submitted
from assistant.engine.options import with_switches
from assistant.engine.transition import opening, preview, step_forms
from assistant.errors import Illegal, Impossible
from assistant.facts import Fact, cell_key, chart_key
from assistant.files.catalog import find_scenario
from assistant.rules.common.marks import MOVED
from assistant.rules.objective_moscow.combat.tables import EVEN
from assistant.rules.objective_moscow.marks import COMBAT, INTERCEPTION, LAND
from assistant.setting import Setting
from assistant.switches import Option
from protocol.prompts import Action
from tests.support.moscow_box import SOURCE, made_up_map
from tests.support.random_player import RandomPlayer

SCENARIOS = ("korea-minigame", "mideast-front", "china-front", "nato-front", "contemporary-campaign", "1998-campaign")
RESULTS = ("Ae", "A3", "A2", "A1", "A1", "Ex", "Ex", "D1", "D1", "D2", "D3", "De")
BACKS = ("0-0", "1-1", "1-1", "2-2", "2-2", "3-3", "4-5", "5-6")
MOVING = 0.6
"""The share of all its units on the map that it moves in a Land Movement Phase, if so many may."""
ENDINGS = ("end-phase", "ready")


def made_up_charts(game, random):
    """Only for the cells that the rulebook lacks."""
    costs = {"broken": 2, "rough": 3, "urban": 1, "minor-river": 1, "major-river": 2, "road": 0.5}
    values = {chart_key(name, column): cost for name, cost in costs.items() for column in ("move", "infantry")}
    for die in range(1, 7):
        for index, column in enumerate(game.tables["combat"].columns):
            values[cell_key("combat", die, column)] = RESULTS[min(max(index + 4 - die, 0), len(RESULTS) - 1)]
        for column in game.tables["nuclear"].columns:
            values[cell_key("nuclear", die, column)] = random.choice(game.tables["nuclear"].results)
    return {key: Fact(value, SOURCE) for key, value in values.items()}


def made_up_opening(name, seed=0, on=(), blank=False, size=1):
    """With the options that are named `on`, and no others. A `blank` one has only what ships."""
    game, scenario = find_scenario(f"objective-moscow/{name}")
    facts = dict(scenario.facts)
    if not blank:
        facts = made_up_charts(game, Random(seed)) | facts | made_up_map(game, scenario, seed, size)
    start = opening(Setting(game, scenario, facts))
    return with_switches(start, {each.id: each.id in on for each in start.rules.switches if isinstance(each, Option)})


class Campaigner(RandomPlayer):
    def __init__(self, random, **habits):
        super().__init__(random, **habits)
        self._phase, self._left, self._distances = None, 0, {}

    def play(self, position, attempt, side=None):
        def insisting(side, action):
            """No random player makes every compulsory attack, or leaves every stack within its limit."""
            try:
                attempt(side, action)
            except Illegal as refusal:
                if isinstance(refusal, Impossible) or action.verb not in ENDINGS or self.random.random() < 0.8:
                    raise
                attempt(side, Action(action.verb, action.picks, refusal.breaches))

        return super().play(position, insisting, side)

    def choose(self, position, side, naughty=False):
        if naughty or not position.step.is_phase:
            return super().choose(position, side, naughty)
        forms = step_forms(position, side, Action(""))
        self._plan(position, side, forms)
        self._left -= 1
        business = [form for form in forms if form.verb != "end-phase"]
        if not business or ((self._left < 0 or self._has_moved_enough(position, side)) and self.random.random() < 0.7):
            return Action("end-phase")
        is_usual = self.random.random() < (0.9 if position.state.phase in (LAND, COMBAT, INTERCEPTION) else 0.4)
        action = self.fill(position, side, (business[0] if is_usual else self.random.choice(business)).verb, False)
        return self.choose(position, side) if self._is_rash(position, side, action) else action

    def drafted(self, position, side, action, settled):
        """Once every field is picked, it seldom stops to read what the form has to say."""
        if settled and action.verb == "move" and self.random.random() < 0.9:
            form = preview(position, side, Submitted(action.verb, action.picks))
            if all(field.name in settled for field in form.fields):
                return form
        return super().drafted(position, side, action, settled)

    def _is_rash(self, position, side, action):
        """An army that attacks at any odds is gone in three turns."""
        working = preview(position, side, action).working if action.verb == "attack" else None
        return working and working.column is not None and working.column < EVEN and self.random.random() < 0.85

    def _has_moved_enough(self, position, side):
        own = position.friends(side)
        return position.state.phase == LAND and sum(MOVED in unit.marks for unit in own) > MOVING * len(own)

    def _plan(self, position, side, forms):
        state = position.state
        if self._phase != (state.turn, state.phasing, state.phase, side):
            self._phase, self._distances = (state.turn, state.phasing, state.phase, side), {}
            able = len(forms[0].fields[0].options) if forms[0].fields else 0
            self._left = round(able * {LAND: 2, COMBAT: 0.6}.get(state.phase, 0.05)) + 2

    def from_the_box(self, position, side, field):
        needs = {need.fact: need for need in getattr(position.step, "needs", ())}
        if field.name == "sales":
            return (" ".join(str(self.random.randint(100, 999)) for _ in range(6)),)
        if field.name == "day":
            return ("3 April 1978",)
        if (need := needs.get(field.name)) is None:
            return None
        allowance = need.fact.rpartition("-")[2]
        typed = {"mix": ", ".join(f"{back}-{allowance} x30" for back in BACKS), "front": "4", "extent": ""}
        kind = "".join(need.options) or "fighter"
        typed["roster"] = f"{kind} {'0-0-5' if kind == 'cruise-missile' else '2-4-10'}"
        if need.answer == "roster" and not need.options:
            typed["roster"] += f" x{need.least}"
        return (typed[need.answer],) if need.answer in typed else None

    def pick(self, position, side, field, naughty):
        return self.from_the_box(position, side, field) or super().pick(position, side, field, naughty)

    def pick_hexes(self, position, side, field, options, naughty):
        if naughty or field.kind == "path" or field.most > 1 or not options:
            return super().pick_hexes(position, side, field, options, naughty)
        far = self._from_the_enemy(position, side)
        return (min(self.random.sample(options, min(len(options), 12)), key=lambda label: far.get(label, 0)),)

    def pick_units(self, position, field, options, naughty):
        if naughty or position.state.phase != LAND:
            return super().pick_units(position, field, options, naughty)
        return tuple(self.random.sample(options, min(1, len(options))))

    def _from_the_enemy(self, position, side):
        if side not in self._distances:
            far = self._distances[side] = dict.fromkeys((unit.location for unit in position.enemies(side)), 0)
            queue, neighbours = list(far), position.board.neighbours
            for label in queue:
                for other in neighbours[label]:
                    if other not in far:
                        far[other] = far[label] + 1
                        queue.append(other)
        return self._distances[side]
