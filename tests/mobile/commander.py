"""A seeded player of Modern Battles games who has only an app's screen and a finger."""

from collections import Counter

from assistant.board import Board
from protocol.prompts import Option


class Commander:
    """Until turn `last_march` it sends a few units at the enemy. It fights whom it must, and throws its own die."""

    def __init__(self, game, random, marches=3, last_march=99):
        self.board, self.random, self.marches = Board(game.scenario().map.facts), random, marches
        self.last_march = last_march
        self.done = Counter()

    def play(self, device):
        """Make one action."""
        verb, revision = device.form.verb, device.view.revision
        getattr(self, f"_{verb.replace('-', '_')}", self._fill)(device)
        if device.shows("Do it anyway"):
            device.press("Do it anyway")
            self.done["override"] += 1
        assert device.view.revision > revision, f"{verb} led nowhere: {device.texts}"
        self.done[verb] += 1

    def march(self, device):
        """Pick up the next unit, and return it and the hex in its reach that is nearest to an enemy."""
        counters = device.view.counters
        enemies = [each.hex for each in counters.values() if each.hex and each.side != device.view.seat]

        def distance(label):
            return min((self.board.distance(label, enemy) for enemy in enemies), default=0)

        free = [unit for unit in _options(device, "unit") if not counters[unit].hex or distance(counters[unit].hex) > 1]
        troops = [unit for unit in free if "artillery" not in counters[unit].name]
        self.random.shuffle(troops)
        for unit in troops:
            self._tap_unit(device, unit)
            taken = {each.hex for each in counters.values()}
            if ends := [label for label in _options(device, "to") if label not in taken]:
                return unit, min(sorted(ends), key=distance)
            device.press("Clear")
        return None

    def _move(self, device):
        moved = sum("moved" in each.badges for each in device.view.counters.values() if each.side == device.view.seat)
        if moved < self.marches and device.view.record.turn <= self.last_march and (plan := self.march(device)):
            device.tap_hex(plan[1])
        else:
            self._pass(device)

    def _place(self, device):
        if _field(device, "unit").value:
            device.tap_hex(self.random.choice(_options(device, "to")))
        else:
            self._pass(device)

    def _attack(self, device):
        owed = [label for mark in device.view.prompt.marks if mark.label == "must defend" for label in mark.hexes]
        for label in sorted(owed):
            device.tap_hex(label)
            if _field(device, "by").value:
                self._widen(device, [other for other in sorted(owed) if 0 < self.board.distance(label, other) <= 2])
                self._fill(device)
                return
            device.press("Clear")
        self._pass(device)

    def _widen(self, device, neighbours):
        """While the host objects, someone would be left with nobody to fight, so try taking on a neighbour too."""
        for label in neighbours:
            if device.form.notes:
                device.tap_hex(label)
                if device.form.notes:
                    device.tap_hex(label)

    def _answer(self, device):
        if any(field.kind in ("choose", "number") for field in device.form.fields):
            self._fill(device)
        else:
            self._pass(device)

    def _fire(self, device):
        for gun in _options(device, "guns")[:1]:
            self._tap_unit(device, gun)
        device.press(device.form.submit)

    def _lose(self, device):
        while not device.form.fields[0].value or (device.form.notes and _unpicked(device.form.fields[0])):
            self._pick(device, device.form.fields[0])
        device.press(device.form.submit)

    def _roll(self, device):
        device.press(str(self.random.randint(1, 6)))

    def _pass(self, device):
        device.press(device.view.prompt.forms[1].label)

    def _fill(self, device):
        """Pick in each field that is empty, until the form goes by itself or there is only its button left."""
        revision = device.view.revision
        while device.view.revision == revision and not device.shows("Do it anyway"):
            form = device.form
            wanting = [each for each in form.fields if not each.value or (each.kind == "path" and not form.ready)]
            if field := next((each for each in wanting if _unpicked(each)), None):
                self._pick(device, field)
            else:
                device.press(form.submit or form.label)

    def _pick(self, device, field):
        option = self.random.choice(_unpicked(field))
        if field.kind in ("choose", "number"):
            device.press(option.label or option.value, field.label)
        elif field.kind == "units":
            self._tap_unit(device, option.value)
        else:
            if any(each.hex == option.value for each in device.view.counters.values()):
                device.press(field.label)  # or the tap would pick the counter there
            device.tap_hex(option.value)

    def _tap_unit(self, device, unit):
        label = device.view.counters[unit].hex
        if label:
            device.tap_hex(label)
        while not label and not any(unit in field.value for field in device.form.fields):
            # Counters that look alike share a tile, and each tap on it takes the next.
            counters = device.view.counters
            device.press(next(name for name in device.controls if counters.get(name) == counters[unit]))


def _field(device, name):
    return next(field for field in device.form.fields if field.name == name)


def _unpicked(field):
    numbers = [Option(str(n)) for n in range(field.least, field.most + 1)[:6]] if field.kind == "number" else []
    return [option for option in numbers or field.options if option.value not in (*field.value, "other")]


def _options(device, name):
    return [option.value for option in _field(device, name).options]
