"""A seeded player that knows no rules. It fills in whatever forms it is offered, and heads for the enemy."""

from dataclasses import replace

from assistant.engine.transition import preview, step_forms
from assistant.errors import Illegal, Impossible
from assistant.units import SET_UP
from protocol.prompts import Action
from tests.support.cold_war_box import is_cold_war, typed_answer

TRIES = 400


class Stuck(AssertionError):
    pass


def _is_deployed(position, side):
    """Or has left itself no room for the next unit."""
    if not any(unit.side == side for unit in position.units_in(SET_UP)):
        return True
    return position.step.kind == "deploy" and not preview(position, side, Action("place")).fields[-1].options


def _nearest(board, labels, goals):
    """The first of those that are closest to any goal."""
    cubes = board.grid.cubes
    ends = [cubes[goal] for goal in goals]

    def twice_the_gap(label):
        q, r = cubes[label]
        return min([abs(q - x) + abs(r - y) + abs(q + r - x - y) for x, y in ends])

    return min(labels, key=twice_the_gap)


class RandomPlayer:
    """`mischief` is how often it breaks a rule on purpose or makes a correction; `skipping`, skips a question."""

    def __init__(self, random, mischief=0.0, skipping=0.15, busy=0.85, corrections=()):
        """It corrects units, and also uses any other `corrections` that it is given the verbs of."""
        self.corrections = corrections
        self.random, self.mischief, self.skipping, self.busy = random, mischief, skipping, busy

    def play(self, position, attempt, side=None):
        """Try actions with `attempt(side, action)` until one is accepted, and return that action."""
        side = side or self.random.choice(position.step.sides(position))
        naughty = self.random.random() < self.mischief
        for _ in range(TRIES):
            action = self.choose(position, side, naughty)
            try:
                attempt(side, action)
                return action
            except Impossible:
                continue
            except Illegal as refusal:
                # No random set-up keeps its divisions together, so that rule is waived once all are placed.
                if naughty or (action.verb == "ready" and _is_deployed(position, side)):
                    action = replace(action, overrides=refusal.breaches)
                    attempt(side, action)
                    return action
        raise Stuck(f"no legal choice found at {position.step}")

    def choose(self, position, side, naughty=False):
        forms = step_forms(position, side, Action(""))
        assert forms, f"{position.step} offers {side} nothing"
        if naughty and self.random.random() < 0.2:
            is_other = self.corrections and self.random.random() < 0.5
            return self.fill(position, side, self.random.choice(self.corrections) if is_other else "correct-unit", True)
        if position.step.kind == "questions":
            return self.fill(position, side, "skip" if self.random.random() < self.skipping else "answer", False)
        usual = self.random.random() < self.busy and not (naughty and self.random.random() < 0.3)
        verb = (forms[0] if usual else self.random.choice(forms[1:2] * 9 + forms[1:] or forms)).verb
        return self.fill(position, side, verb, naughty)

    def fill(self, position, side, verb, naughty):
        picks, settled = {}, set()
        while True:
            form = self.drafted(position, side, Action(verb, picks), settled)
            field = next((field for field in form.fields if field.name not in settled), None)
            if field is None:
                return Action(verb, picks)
            settled.add(field.name)
            picks[field.name] = self.pick(position, side, field, naughty)
            while field.kind == "path" and (more := self.more_of_path(position, side, Action(verb, picks), field)):
                picks[field.name] += (more,)

    def drafted(self, position, side, action, settled):
        return preview(position, side, action)

    def more_of_path(self, position, side, action, field):
        form = preview(position, side, action)
        (now,) = (other for other in form.fields if other.name == field.name)
        untapped = [option.value for option in now.options if option.value not in now.value]
        return self.random.choice(untapped) if untapped and not form.ready else None

    def pick(self, position, side, field, naughty):
        random, options = self.random, [option.value for option in field.options]
        if is_cold_war(position.game) and (answer := self.from_the_box(position, side, field)):
            return answer
        if field.value and field.kind != "number" and random.random() < 0.6:
            extra = [option for option in options if option not in field.value and random.random() < 0.5]
            return (*field.value, *extra)[: field.most]
        if field.kind == "number":
            # Now and then the most, or no attack would be lopsided enough for the table's outer columns.
            modest = random.randint(field.least, min(field.most, field.least + 5))
            return (str(field.most if random.random() < 0.15 else modest),)
        if field.kind == "text" and field.name.startswith("roster/"):
            return ("3-1-7/1-9" if "artillery" in field.name else "infantry U-8 x5, 4-1-7/1-9",)
        if field.kind == "text":
            return field.value or ("4-2-8 x9, 1-2-8 x9, 0-1-8 x2",)
        if field.kind in ("hexes", "path"):
            return self.pick_hexes(position, side, field, options, naughty)
        if field.kind == "units":
            return self.pick_units(position, field, options, naughty)
        return (options[0] if random.random() < 0.25 else random.choice(options),)

    def from_the_box(self, position, side, field):
        """For the fields that list no options, in a game whose whole map and every counter are asked for."""
        if position.step.kind == "questions" and (answer := typed_answer(position, field.name)):
            return answer
        if field.name == "counters":
            return (self.random.choice(["infantry U-4", "guerrilla U-4", "artillery U-4"]),)
        if field.kind == "hexes" and field.open and not (field.options or field.value) and field.least == 1:
            near = position.board.grid.around([unit.location for unit in position.enemies(side)], 3)
            return (self.random.choice(sorted(near or position.board.neighbours)),)
        return None

    def pick_hexes(self, position, side, field, options, naughty):
        random = self.random
        if field.open and (naughty or (not options and field.least > 1)):
            start = random.choice(options or sorted(position.board.neighbours))
            near = sorted(position.board.neighbours, key=lambda label: position.board.distance(start, label))
            return tuple(random.sample(near[: max(field.least, 7)], field.least))
        if field.open and not options and field.optional:
            near = position.board.grid.around([unit.location for unit in position.enemies(side)], 1)
            return tuple(random.sample(sorted(near), min(len(near), field.most, random.randint(0, 2))))
        if field.kind == "path" or field.most > 1 or not options:
            return tuple(random.sample(options, min(len(options), 1)))
        enemies = {unit.location for unit in position.enemies(side)} or options[:1]
        return (_nearest(position.board, random.sample(options, min(len(options), 25)), enemies),)

    def pick_units(self, position, field, options, naughty):
        random = self.random
        if field.open and naughty and random.random() < 0.3:
            options = sorted(position.state.units)
        marked = {label for mark in position.step.describe(position).marks for label in mark.hexes}
        pressing = [option for option in options if position.unit(option).location in marked]
        if pressing and random.random() < 0.9:
            options = pressing
            if field.most > 1 and random.random() < 0.2:  # everyone around one hex, as when a unit is surrounded
                around = position.board.neighbours[random.choice(sorted(marked))]
                return tuple(option for option in options if position.unit(option).location in around)
        count = 1 if random.random() < 0.7 else random.randint(0 if field.optional else 1, 3)
        picked = random.sample(options, min(count, field.most, len(options)))
        hexes = {position.unit(option).location for option in picked}
        stacks = [option.value for option in field.options if position.unit(option.value).location in hexes]
        return tuple(stacks if field.name == "on" and stacks else picked)
