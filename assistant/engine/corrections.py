"""Putting the position or the facts right by hand. Any seat may, at any step, and the log says so."""

from collections.abc import Callable
from dataclasses import replace

from assistant.engine.catching_up import adjust_score, score_form, set_turn, turn_form
from assistant.engine.chart_corrections import chart_answers
from assistant.engine.forms import Filling, Picked, vetted
from assistant.engine.muster import enlist_roster
from assistant.engine.options import choose_setting, set_switch, switch_title
from assistant.engine.partners import partner_form, share
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.questions import Answers, fact_text
from assistant.engine.rules import COUNTED, Correction
from assistant.errors import BadInput
from assistant.facts import OWNER, Fact, terrain_key
from assistant.files.charts import parse_roster
from assistant.labels import tidy_label
from assistant.needs import MOST_HEXES, hexside_need
from assistant.units import BOX, Factors, Location, Unit
from protocol.prompts import Action, Form, Note

ON_THE_MAP = "map"
_WITHOUT_A_MAP = ("correct-score", "correct-turn", "correct-chart")


def correction_forms(position: Position, draft: Action) -> tuple[Form, ...]:
    facts = (answers(position, draft).form for answers in _FACT_FORMS.values())
    forms = (form(position, draft) for form, _ in _state_forms(position).values())
    return tuple(form for form in (*forms, *facts) if form.verb in _WITHOUT_A_MAP or not position.state.is_quick)


def is_correction(action: Action) -> bool:
    return action.verb.startswith("correct-")


def correct(play: Play, action: Action) -> None:
    picks = vetted(correction_forms(play.now, action), action)
    if correction := _state_forms(play.now).get(action.verb):
        correction[1](play, picks)
        play.now.rules.keep_in_step(play)
    else:
        facts = _FACT_FORMS[action.verb](play.now, action).facts
        play.learn(facts)
        play.log(f"Corrected by hand: {'; '.join(fact_text(key, fact) for key, fact in facts.items())}.")


def putting(unit_id: str, location: Location) -> Action:
    """The correction that puts a unit in a hex or a box."""
    place = {"where": (location,)} if location.startswith(BOX) else {"where": (ON_THE_MAP,), "hex": (location,)}
    return Action("correct-unit", {"unit": (unit_id,), **place})


def _state_forms(position: Position) -> dict[str, Correction]:
    return {**_STATE_FORMS, **position.rules.corrections}


def _unit_form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, "correct-unit", "Correct a unit")
    everyone = list(position.state.units.values())
    # Listing every unit would put them all in each view, so the list waits until the form is opened.
    listed = everyone if draft.verb == "correct-unit" else []
    mistakes = []
    for unit in filling.units("unit", "Unit", listed, among=everyone):
        places = {box: position.rules.whereabouts(position, replace(unit, location=box)) for box in position.game.boxes}
        here = ON_THE_MAP if unit.on_map else unit.location
        if filling.choose("where", "Where is it?", {ON_THE_MAP: "On the map", **places}, here) == ON_THE_MAP:
            filling.hexes("hex", "Hex", proposed=[unit.location] if unit.on_map else [])
        try:
            Factors.parse(filling.text("factors", "Factors", str(unit.face.factors)))
        except BadInput as error:
            mistakes.append(Note("", str(error)))
        if len(sides := position.scenario.sides_with(unit.nation)) > 1:
            filling.choose("side", "It fights for", {side.id: side.name for side in sides}, unit.side)
        _choose_marks(filling, unit)
    return filling.form("Correct", ready=not mistakes, notes=mistakes)


def _choose_marks(filling: Filling, unit: Unit) -> None:
    badges = filling.position.rules.badges
    has = [badge for badge in badges if badge in unit.marks]
    options = {"keep": "As it is"} | ({"clear": "No marks"} if has else {})
    options |= {badge: f"Mark it {badge}" for badge in badges if badge not in has}
    filling.choose("marks", f"It is marked {', '.join(has)}" if has else "Marks", options, "keep")


def _correct_unit(play: Play, picks: Picked) -> None:
    old = play.now.unit(picks.one("unit"))
    marks = {"keep": old.marks, "clear": old.marks & {COUNTED}}
    new = replace(
        old,
        side=picks.one("side") or old.side,
        face=replace(old.face, factors=Factors.parse(picks.one("factors"))),
        location=picks.one("hex") or picks.one("where"),
        marks=marks.get(picks.one("marks"), old.marks | {picks.one("marks")}),
    )
    play.put(new)
    where = f"in {new.location}" if new.on_map else f"off the map: {play.now.rules.whereabouts(play.now, new).lower()}"
    path = (old.location, new.location) if old.on_map and new.on_map and old.location != new.location else ()
    side = f", on the {play.now.side_name(new.side)} side" * (new.side != old.side)
    play.log(f"Corrected by hand: {play.now.name_at(old)} is now {new.face.factors} {where}{side}.", path=path)


def _ledger_form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, "correct-ledger", "Correct a ledger")
    ledgers = position.rules.ledgers(position) if draft.verb == "correct-ledger" else {}
    if key := filling.choose("entry", "Ledger", {key: ledger.label for key, ledger in ledgers.items()}):
        if ledgers[key].lists_hexes:
            listed = map(tidy_label, position.word(key).split())
            filling.hexes("value", "Should be", proposed=listed, count=(1, MOST_HEXES), optional=True)
        elif ledgers[key].words:
            filling.choose("value", "Should be", ledgers[key].words, position.word(key))
        else:
            filling.number("value", "Should be", 0, 99, position.count(key))
    return filling.form("Correct")


def _correct_ledger(play: Play, picks: Picked) -> None:
    key, value = picks.one("entry"), " ".join(sorted(picks.all("value")))
    ledger = play.now.rules.ledgers(play.now)[key]
    play.note(key, value if ledger.words or ledger.lists_hexes else int(value))
    play.log(f"Corrected by hand: {ledger.label}, {ledger.words.get(value, value) or 'none'}.")
    if ledger.sequel and play.state.ledger[key]:
        play.push(*ledger.sequel)


def _addition_form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, "correct-addition", "Add a missing unit")
    forces = position.scenario.all_forces if draft.verb == "correct-addition" else ()
    names = {force.id: f"{position.game.nations[force.nation].name} {force.name}" for force in forces}
    mistakes = []
    if filling.choose("force", "It belongs to the", names):
        try:
            parse_roster(filling.text("counters", "Type and factors, like infantry U-8"), position.game.legend)
        except BadInput as error:
            mistakes.append(Note("", str(error)))
        filling.hexes("hex", "Hex, if it is on the map", optional=True)
    return filling.form("Add", ready=not mistakes, notes=mistakes)


def _add_units(play: Play, picks: Picked) -> None:
    force = play.now.scenario.listed(picks.one("force"))
    counters = parse_roster(picks.one("counters"), play.now.game.legend)
    formations = {roster.formation for roster in force.rosters}
    enlist_roster(play, force, counters, formations.pop() if len(formations) == 1 else "", picks.one("hex"))
    play.log(f"Added by hand to the {force.name}: {', '.join(counters)}.")


def _switch_form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, "correct-switch", "Change a ruling or option")
    switches = {switch.id: switch for switch in position.rules.switches if draft.verb == "correct-switch"}
    if name := filling.choose("switch", "Which?", {name: switch_title(switch) for name, switch in switches.items()}):
        choose_setting(filling, switches[name], "From now on")
    return filling.form("Change")


def _correct_switch(play: Play, picks: Picked) -> None:
    set_switch(play, next(switch for switch in play.now.rules.switches if switch.id == picks.one("switch")), picks)


def _terrain(position: Position, draft: Action) -> Answers:
    answers = Answers(Filling(position, draft, "correct-terrain", "Enter or correct terrain"))
    labels = answers.filling.hexes("hexes", "Hexes", count=(1, MOST_HEXES))
    if terrain := answers.filling.choose("terrain", "Terrain", position.game.terrains):
        answers.facts = {terrain_key(label): Fact(terrain, OWNER) for label in labels}
    return answers


def _hexside(position: Position, draft: Action) -> Answers:
    answers = Answers(Filling(position, draft, "correct-hexside", "Enter or correct a hexside"))
    labels = answers.filling.hexes("hexes", "The hexes on its two sides", count=(2, 2))
    layer = answers.filling.choose("layer", "Kind", position.game.legend.layers)
    if len(labels) == 2 and labels[1] not in position.board.neighbours[labels[0]]:
        answers.mistakes.append(Note("", f"Hexes {labels[0]} and {labels[1]} do not touch."))
    elif len(labels) == 2 and layer:
        answers.ask(hexside_need(position.setting.facts, layer, labels[0], labels[1]))
    return answers


_STATE_FORMS: dict[str, Correction] = {
    "correct-unit": (_unit_form, _correct_unit),
    "correct-addition": (_addition_form, _add_units),
    "correct-ledger": (_ledger_form, _correct_ledger),
    "correct-score": (score_form, adjust_score),
    "correct-turn": (turn_form, set_turn),
    "correct-switch": (_switch_form, _correct_switch),
    "correct-partner": (partner_form, share),
}
_FACT_FORMS: dict[str, Callable[[Position, Action], Answers]] = {
    "correct-terrain": _terrain,
    "correct-hexside": _hexside,
    "correct-chart": chart_answers,
}
