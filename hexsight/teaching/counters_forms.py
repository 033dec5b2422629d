"""The forms of the Counters page."""

from assistant.engine.forms import Filling
from assistant.errors import BadInput
from assistant.units import Face
from calibration.counters.factors import fact_from
from calibration.counters.naming import Naming
from calibration.counters.pool import SKIPPED, Answer, Kind, Shows
from calibration.faces import MARKER
from protocol.prompts import Action, Form, Note

LIKELIEST = 4
STRONGEST = 10  # as many as get a button each; a stronger back is typed
SHOWN = {
    Shows.FRONTS: "Fronts only",
    Shows.BOTH: "Fronts and backs, across a fold",
    Shows.SHEET_BACKS: "The back of the last sheet",
    Shows.TURNED_OVER: "The last counters, each turned over",
}
TURNS = {"1": "Right", "2": "Half round", "3": "Left"}


def answers_for(naming: Naming, kind: Kind) -> dict[str, Answer]:
    """By the values of their options, the likeliest first."""
    return {**{face.key: face for face in naming.proposals.choices(kind)}, MARKER: MARKER, SKIPPED: SKIPPED}


def untried_front(naming: Naming, kind: Kind) -> Face | None:
    """Of a back whose strengths no mix gives."""
    front = naming.proposals.front_of(kind)
    return front if front and not front.factors.strength and front not in naming.order.backs else None


def picture_form(draft: Action, label: str) -> Form:
    filling = Filling(None, draft, "picture", label)
    filling.upload("photo", "The counter sheet, or counters in rows", "photo")
    return filling.form()


def shows_forms(naming: Naming, draft: Action) -> list[Form]:
    filling = Filling(None, draft, "shows", "What it shows")
    offered = list(Shows) if naming.pool.fronts else [Shows.FRONTS, Shows.BOTH]
    filling.choose("shows", "What does the picture show?", {shows.value: SHOWN[shows] for shows in offered})
    return [filling.form(), Form("discard", "Discard it")]


def face_form(naming: Naming, kind: Kind | None, draft: Action) -> Form:
    """One tap sends it, whether on the tray or on an answer. A back that no mix explains takes two."""
    filling = Filling(None, draft, "face", "Name a face")
    is_ready = bool(filling.stroke("at", "Tap any face to put it right", most=1, optional=True))
    if kind is None:
        return filling.form(ready=is_ready)
    answers = answers_for(naming, kind)
    if untried_front(naming, kind):
        strengths = [
            filling.number(name, name.capitalize(), 0, STRONGEST, optional=True) for name in ("attack", "defense")
        ]
        is_ready, likeliest = is_ready or None not in strengths, []
    else:
        likeliest = list(answers)[:LIKELIEST]
    labels = {value: naming.label(answers[value]) for value in likeliest} | {MARKER: "A marker", SKIPPED: "Skip it"}
    picked = filling.choose("name", "It is" if likeliest else "Or", labels, optional=True)
    return filling.form(ready=is_ready or bool(picked))


def run_forms(naming: Naming, kind: Kind | None) -> list[Form]:
    every, before = len(naming.run_before()), len(naming.run_before(kind.number)) if kind else 0
    label = f"{'The' if naming.proposals.stops else 'All'} {every} labels are right"
    forms = [Form("accept", label if every > 1 else "The label is right")] * bool(every)
    return forms + [Form("accept-before", f"Accept the {before} before this one")] * (0 < before < every)


def other_names(naming: Naming, kind: Kind, draft: Action) -> list[Form]:
    listed, typed = Filling(None, draft, "unit", "Another unit"), Filling(None, draft, "typed", "Type its name")
    answers = answers_for(naming, kind)
    listed.choose("name", "It is", {key: naming.label(face) for key, face in answers.items() if isinstance(face, Face)})
    text, notes = typed.text("name", f"Like {naming.order.example}"), []
    try:
        _ = text and naming.meant_by(text)
    except BadInput as error:
        notes.append(Note("", str(error)))
    return [listed.form(), typed.form("Name it", ready=not notes, notes=notes)]


def mending_forms(naming: Naming, kind: Kind, draft: Action) -> list[Form]:
    turn = Filling(None, draft, "turn", "Turn")
    turn.choose(
        "what",
        "Turn",
        {"picture": "All from its picture", "face": "This face"},
        "picture" if kind.cuts[0].picture else "face",
    )
    turn.choose("quarters", "Which way?", TURNS)
    forms = [turn.form(), *[Form("split", f"These {len(kind.cuts)} are not all alike")] * (len(kind.cuts) > 1)]
    forms += [Form("unname", "Take its name back")] * bool(kind.answer)
    forms += [Form("skip-rest", "Skip all that wait")] * (len(naming.pool.waiting) > 1)
    return forms + [Form("discard", "Discard its picture")] * bool(kind.cuts[0].picture)


def factors_forms(naming: Naming, draft: Action) -> list[Form]:
    """It opens at the first that is not known, so each takes its typing and one tap."""
    if not (asked := {question.need.fact: question for question in naming.questions}):
        return []
    filling, notes = Filling(None, draft, "factors", "Give factors"), []
    first = min(asked, key=lambda fact: bool(asked[fact].known))
    question = asked.get("".join(filling.picked("which")), asked[first])
    text = filling.text(question.need.fact, question.need.text, question.known or question.counted)
    filling.choose(
        "which", "Counters", {fact: each.title + " (known)" * bool(each.known) for fact, each in asked.items()}, first
    )
    try:
        _ = text and fact_from(naming.pool.copy, question.need, text)
    except BadInput as error:
        notes.append(Note("", str(error)))
    counted = [Form("keep-mixes", "Keep the mixes as counted")] * bool(naming.counted)
    return [*counted, filling.form("Save", ready=not notes, notes=notes)]
