"""A proposal from the camera, as the notices that players see."""

from assistant.engine.position import Position
from assistant.proposals import CheckedMove, Doubt, Proposal
from protocol.codec import content_hash
from protocol.prompts import Form, Mark, Note, Prompt

ACCEPT, ACCEPT_ALL, DISCARD = "accept-photo", "accept-whole-photo", "discard-photo"
SETTLE = "settle"


def settling(doubt: Doubt, answer: str) -> str:
    """The verb names its question, so that a late tap can never answer another."""
    return f"{SETTLE}/{doubt.hex}/{doubt.unit}/{answer}"


def notices(position: Position, proposal: Proposal, may_accept: bool) -> tuple[Prompt, ...]:
    """One doubt at a time. A camera that is watching stays quiet while the table agrees with the game."""
    doubts = tuple(map(_question, proposal.doubts[:1]))
    if proposal.live and not proposal.checked and not proposal.remarks:
        return doubts
    return _summary(position, proposal, may_accept), *doubts


def _summary(position: Position, proposal: Proposal, may_accept: bool) -> Prompt:
    checked = proposal.checked
    notes = [note for move in checked for note in _notes(position, move)]
    notes += [Note("", remark.text) for remark in proposal.remarks]
    marks = [
        Mark("arrow" if len(move.path) > 1 else "hexes", move.path, "bad" if move.flags else "good") for move in checked
    ]
    marks += [Mark("hexes", remark.hexes, "warn") for remark in proposal.remarks]
    moves = f"{len(checked) or 'no'} move{'s' * (len(checked) > 1)}"
    title = f"The camera sees {moves}" if proposal.live else f"The photo shows {moves}"
    forms = (
        (*_accepting(checked), Form(DISCARD, "Discard" if checked else "Close")) if may_accept or not checked else ()
    )
    text = _overview(proposal, may_accept)
    return Prompt(title, text, forms, tuple(notes), tuple(marks), picture=content_hash(proposal.picture))


def _overview(proposal: Proposal, may_accept: bool) -> str:
    """On a phone this is all that shows above the buttons, so it tells of whatever needs a look further down."""
    flagged, doubts = sum(bool(move.flags) for move in proposal.checked), len(proposal.doubts)
    facts = [f"{proposal.counters} counter{'s' * (proposal.counters != 1)} seen"]
    facts += [f"{flagged} flagged"] * bool(flagged) + [f"{doubts} in doubt"] * bool(doubts)
    return ", ".join(facts) + (". The side that is to act may accept." if proposal.checked and not may_accept else ".")


def _question(doubt: Doubt) -> Prompt:
    forms = tuple(Form(settling(doubt, answer), label) for answer, label in doubt.answers.items())
    marks = (Mark("hexes", (doubt.hex,), "warn", "?"),)
    return Prompt(doubt.text, "", forms, marks=marks, picture=content_hash(doubt.picture) if doubt.picture else "")


def _accepting(checked: tuple[CheckedMove, ...]) -> list[Form]:
    plain = sum(not move.flags for move in checked)
    if plain == len(checked):
        return [Form(ACCEPT, "Accept")] * bool(checked)
    return [*[Form(ACCEPT, f"Accept the unflagged ({plain})")] * bool(plain), Form(ACCEPT_ALL, "Accept all anyway")]


def _notes(position: Position, checked: CheckedMove) -> list[Note]:
    unit = position.unit(checked.move.unit)
    text = f"{position.name(unit)}: {unit.location if unit.on_map else 'enters'} to {checked.move.end}"
    flags = [Note(flag.case, _as_it(position.name_at(unit), flag.text)) for flag in checked.flags]
    return [Note(flag.case, f"{text}. Flagged: {flag.text}") for flag in flags] or [Note("", text)]


def _as_it(subject: str, sentence: str) -> str:
    return "It" + sentence.removeprefix(subject) if sentence.startswith(f"{subject} ") else sentence
