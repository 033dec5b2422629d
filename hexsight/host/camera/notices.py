"""A proposal from the camera, as the notices that players see."""

from dataclasses import replace

from assistant.counters import HIDDEN
from assistant.engine.forms import Filling
from assistant.engine.position import Position
from assistant.engine.secrets import ONLOOKER, UNSEEN, hidden_from
from assistant.proposals import CheckedMove, Doubt, Proposal
from calibration.looks import face_of
from hexsight.host.camera.sight import may_see_table
from protocol.codec import content_hash
from protocol.prompts import Action, Field, Form, Mark, Note, Option, Prompt

ACCEPT, ACCEPT_ALL, ACCEPT_SOME = "accept-photo", "accept-whole-photo", "accept-part-of-photo"
DISCARD, CLOSE, SETTLE = "discard-photo", "close-camera-notice", "settle"
AS_MOVES, AS_CORRECTIONS = "read-as-moves", "read-as-corrections"
VERBS = (ACCEPT, ACCEPT_ALL, ACCEPT_SOME, DISCARD, CLOSE, SETTLE, AS_MOVES, AS_CORRECTIONS)

CATCH_UP = Form(AS_CORRECTIONS, "Catch up: take the position from a photo")
SHOW_THE_TABLE = Prompt(
    "Send a photo of the whole map",
    "Whatever differs from the game will be listed as a correction. Set the turn, phase and ledgers afterwards.",
    (Form(AS_MOVES, "Never mind"),),
)
AGREED = Prompt(
    "The table agrees with the game",
    "If you have played on without Hexsight, set the turn, phase and ledgers now.",
    (Form(CLOSE, "Close"),),
)


def trouble(cause: str) -> Prompt:
    return Prompt("What the camera saw could not be entered", cause, (Form(CLOSE, "Close"),))


def settling(doubt: Doubt, answer: str) -> str:
    """The verb names its question, so that a late tap can never answer another."""
    return f"{SETTLE}/{doubt.hex}/{doubt.unit}/{answer}"


def naming(verb: str, proposal: Proposal) -> str:
    """Likewise, a verb that can override a flag names the moves and flags that were shown."""
    shown = [(checked.move, checked.flags) for checked in proposal.checked]
    return f"{verb}/{content_hash(repr((proposal.corrects, shown)).encode())}"


def notices(position: Position, proposal: Proposal, may_accept: bool, side: str = ONLOOKER) -> tuple[Prompt, ...]:
    """One doubt at a time. A camera that is watching stays quiet while the table agrees with the game."""
    proposal = known_to(position, proposal, side)
    doubts = tuple(map(_question, proposal.doubts[:1]))
    if proposal.live and not (proposal.checked or proposal.remarks or proposal.corrects):
        return doubts
    return _summary(position, proposal, may_accept, side), *doubts


def known_to(position: Position, proposal: Proposal, side: str) -> Proposal:
    """A question or a remark about a camouflaged unit is for its owner alone."""
    hidden = hidden_from(position, side)
    doubts = tuple(doubt for doubt in proposal.doubts if hidden.isdisjoint(doubt.about))
    remarks = tuple(remark for remark in proposal.remarks if hidden.isdisjoint(remark.about))
    picture = proposal.picture if may_see_table(position, [side]) else b""
    return replace(proposal, doubts=doubts, remarks=remarks, picture=picture)


def listed_moves(position: Position, proposal: Proposal, side: str) -> dict[str, CheckedMove]:
    """By unit, but a hidden one goes by its place in the list, so that not even its id can be followed."""
    hidden, moves = hidden_from(position, side), enumerate(proposal.checked)
    return {f"{HIDDEN}{place}" if one.move.unit in hidden else one.move.unit: one for place, one in moves}


def choice_form(position: Position, proposal: Proposal, draft: Action, side: str = ONLOOKER) -> Form:
    """The unflagged moves are picked to begin with."""
    listed = listed_moves(position, proposal, side)
    picked = draft.picks.get("moves", [unit for unit, checked in listed.items() if not checked.flags])
    chosen = {unit: checked for unit, checked in listed.items() if unit in picked}
    options = tuple(
        Option(unit, _text(position, one, side) + ", flagged" * bool(one.flags)) for unit, one in listed.items()
    )
    notes = tuple(note for checked in chosen.values() if checked.flags for note in _notes(position, checked, side))
    return Form(
        naming(ACCEPT_SOME, proposal),
        "Choose",
        (Field("moves", "choose", "Which to accept", options, tuple(chosen), most=len(options)),),
        f"Accept {len(chosen)}" + " anyway" * bool(notes),
        bool(chosen),
        notes,
        tuple(map(_arrow, chosen.values())),
    )


def others_form(doubt: Doubt, draft: Action) -> Form:
    filling = Filling(None, draft, settling(doubt, ""), "Under another counter" if doubt.unit else "Another counter")
    filling.choose("face", doubt.text, doubt.others)
    return filling.form()


def _summary(position: Position, proposal: Proposal, may_accept: bool, side: str) -> Prompt:
    checked = proposal.checked
    notes = [note for move in checked for note in _notes(position, move, side)]
    notes += [Note("", remark.text) for remark in proposal.remarks]
    marks = [*map(_arrow, checked), *(Mark("hexes", remark.hexes, "warn") for remark in proposal.remarks)]
    count = len(checked)
    if proposal.corrects:
        notes += [Note("", doubt.text) for doubt in proposal.doubts[1:]]
        count += len(proposal.doubts)
    things = f"{count or 'no'} {'difference' if proposal.corrects else 'move'}{'s' * (count > 1)}"
    title = f"The camera sees {things}" if proposal.live else f"The photo shows {things}"
    forms = _forms(position, proposal, side) if may_accept or not checked else ()
    text = _overview(proposal, may_accept)
    picture = content_hash(proposal.picture) if proposal.picture else ""
    return Prompt(title, text, forms, tuple(notes), tuple(marks), picture=picture)


def _overview(proposal: Proposal, may_accept: bool) -> str:
    """On a phone this is all that shows above the buttons, so it tells of whatever needs a look further down."""
    flagged, doubts = sum(bool(move.flags) for move in proposal.checked), len(proposal.doubts)
    learned = len(set(map(face_of, proposal.learned)))
    facts = [f"{proposal.counters} counter{'s' * (proposal.counters != 1)} seen"]
    facts += [f"{flagged} flagged"] * bool(flagged) + [f"{doubts} in doubt"] * bool(doubts)
    facts += [f"{learned} face{'s' * (learned > 1)} learned"] * bool(learned)
    advice = " Put the cardboard right, or correct the game." if proposal.corrects else ""
    advice = advice if may_accept else " The side that is to act may accept."
    return f"{', '.join(facts)}.{advice * bool(proposal.checked)}"


def _question(doubt: Doubt) -> Prompt:
    forms = tuple(Form(settling(doubt, answer), label) for answer, label in doubt.answers.items())
    forms += (others_form(doubt, Action("")),) if doubt.others else ()
    marks = (Mark("hexes", (doubt.hex, *doubt.alike), "warn", "?"),)
    return Prompt(doubt.text, "", forms, marks=marks, picture=content_hash(doubt.picture) if doubt.picture else "")


def _forms(position: Position, proposal: Proposal, side: str) -> tuple[Form, ...]:
    checked = proposal.checked
    forms = _accepting(proposal) if checked else []
    forms += [choice_form(position, proposal, Action(""), side)] if len(checked) > 1 else []
    forms += [Form(DISCARD, "Discard" if checked else "Close")]
    forms += [Form(AS_MOVES, "They are moves" if checked else "Play on")] * proposal.corrects
    return tuple(forms)


def _accepting(proposal: Proposal) -> list[Form]:
    plain, everything = sum(not move.flags for move in proposal.checked), naming(ACCEPT_ALL, proposal)
    flagged = plain < len(proposal.checked)
    if proposal.corrects:
        return [Form(everything, "Correct the game" + " anyway" * flagged)]
    if not flagged:
        return [Form(ACCEPT, "Accept")]
    return [*[Form(ACCEPT, f"Accept the unflagged ({plain})")] * bool(plain), Form(everything, "Accept all anyway")]


def _arrow(checked: CheckedMove) -> Mark:
    return Mark("arrow" if len(checked.path) > 1 else "hexes", checked.path, "bad" if checked.flags else "good")


def _text(position: Position, checked: CheckedMove, side: str) -> str:
    move, unit = checked.move, position.unit(checked.move.unit)
    parts = [f"{unit.location if unit.on_map else 'enters'} to {move.end}" if move.start != move.end else move.end]
    if unit.id in hidden_from(position, side):
        return f"{UNSEEN}: {parts[0]}"
    parts += [f"turned over to {move.factors}"] if move.factors else []
    return f"{position.name(unit)}: {', '.join(parts)}"


def _notes(position: Position, checked: CheckedMove, side: str) -> list[Note]:
    unit, text = position.unit(checked.move.unit), _text(position, checked, side)
    if unit.id in hidden_from(position, side):
        return [Note("", text + ". Flagged." * bool(checked.flags))]
    flags = [Note(flag.case, _as_it(position.name_at(unit), flag.text)) for flag in checked.flags]
    return [Note(flag.case, f"{text}. Flagged: {flag.text}") for flag in flags] or [Note("", text)]


def _as_it(subject: str, sentence: str) -> str:
    return "It" + sentence.removeprefix(subject) if sentence.startswith(f"{subject} ") else sentence
