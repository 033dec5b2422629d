"""Writing a game's next letter, and reading the other player's."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from assistant.engine.corrections import is_correction
from assistant.engine.options import with_switches
from assistant.engine.play import Outcome
from assistant.engine.position import Position
from assistant.engine.questions import fact_text
from assistant.engine.state import Line, State
from assistant.engine.transition import begin, opening
from assistant.errors import BadInput, Impossible
from assistant.facts import Fact, Facts, Value
from assistant.files.journal import Posting
from assistant.mail.letter import Letter, Order, letter_text, parse_letter
from assistant.mail.replay import NO_DICE, as_facts, check_facts, position_hash, replayed
from assistant.match import Match
from assistant.setting import Setting
from protocol.prompts import Note

MOST_CONFLICTS_NAMED = 20
LAYOUT = ("sheet/", "seam/", "overlap/")
"""The facts that say which hexes there are."""


@dataclass(frozen=True)
class Arrival:
    """A letter that has been checked, and is yet to be applied."""

    letter: Letter
    outcome: Outcome
    """It has `learned` those of the letter's facts that differ from this game's."""
    objections: tuple[Note, ...]
    """What the reader must accept first: conflicts, overridden rules and corrections by hand."""


def write_letter(match: Match) -> tuple[Letter, str]:
    """With nothing done since the last letter that was written here, it is that one again."""
    if not match.position.rules.is_by_mail(match.position):
        raise BadInput("this game is not played by mail; that option is chosen before the set-up")
    letters, since = _correspondence(match)
    if not any(posting.actions for _, posting, is_undone in since if not is_undone):
        if letters and letters[-1][1].is_own:
            return parse_letter(letters[-1][1].letter.encode()), letters[-1][1].letter
        since_when = "since the last letter" if letters else "yet"
        raise BadInput(f"nothing has been done {since_when}: host the game and play your part first")
    letter = _drafted(match)
    try:
        replayed(_start(match, letter, match.journal.state(letters[-1][0] if letters else 0)), letter)
    except Impossible as error:
        cause = "a position file was taken, a fact was withdrawn, or play by mail was turned on late"
        raise BadInput(f"the other host could not follow this letter: {cause}. Undo back to there. {error}") from error
    name = match.position.side_name(letter.sender)
    title = match.position.game.title_of(match.position.scenario)
    text = letter_text(letter, f"{title}. Letter {letter.number}, from the {name} player.")
    sent = Outcome(match.position, (Line(f"Letter {letter.number} is written.", turn=match.position.state.turn),))
    match.post(letter.sender, sent, Posting(facts=letter.all_facts, letter=text, is_own=True))
    return letter, text


def check_letter(match: Match, content: bytes) -> Arrival:
    """Changes nothing. Raises `BadInput` for a file that is no letter, and `Impossible` for one that is refused."""
    letter, position = parse_letter(content), match.position
    _check_its_turn(match, letter)
    sheets = {key: fact for key, fact in _agreed(match).items() if key.startswith(LAYOUT)}
    for carried in filter(None, letter.versions_of_facts()):
        check_facts(position.game, sheets | as_facts(carried))
    outcome = replayed(_start(match, letter, position.state), letter)
    if not position.rules.is_by_mail(outcome.position):
        raise Impossible("That letter does not leave the game one that is played by mail.")
    ours, theirs = position.known.facts, as_facts(letter.all_facts)
    own = {key: value for key in theirs if (value := _own_value(match, key)) is not None}
    conflicts = {key: theirs[key] for key in own if own[key] != theirs[key].value}
    known = Setting(position.game, position.scenario, {**ours, **theirs, **{k: ours[k] for k in _same(ours, theirs)}})
    outcome = Outcome(replace(outcome.position, known=known), outcome.lines, tuple(conflicts.items()), outcome.rolls)
    return Arrival(letter, outcome, tuple(_objections(letter, conflicts, own)))


def apply_letter(match: Match, arrival: Arrival) -> None:
    """As one entry of the journal, so that all of it is applied or none. Its objections count as accepted."""
    letter, outcome = arrival.letter, arrival.outcome
    turn, name = match.position.state.turn, match.position.side_name(letter.sender)
    lines = (Line(f"Letter {letter.number}, from the {name} player:", turn=turn), *outcome.lines)
    match.post(
        letter.sender, replace(outcome, lines=lines), Posting(facts=letter.all_facts, letter=letter_text(letter, ""))
    )


def withdraw_letter(match: Match) -> None:
    """23.32 For one that has been sent back. Its orders stand, and can now be undone."""
    letters = _correspondence(match)[0]
    if not (letters and letters[-1][1].is_own):
        raise BadInput("the newest letter is not one of yours" if letters else "this game has no letters")
    match.strike_out(letters[-1][0], f"Letter {len(letters)} is withdrawn.")


def last_written(match: Match) -> str:
    for _, posting, _ in _correspondence(match)[0][::-1]:
        if posting.is_own:
            return posting.letter
    raise BadInput("no letter has been written in this game")


Record = tuple[int, Posting, bool]


def _correspondence(match: Match) -> tuple[list[Record], list[Record]]:
    """The letters so far, and what has been done since the last."""
    records = [record for record in match.journal.postings() if not (record[1].letter and record[2])]
    letters = [record for record in records if record[1].letter]
    return letters, [record for record in records if not letters or record[0] > letters[-1][0]]


def _agreed(match: Match) -> dict[str, Fact]:
    """The facts that both hosts have: those that ship, and those that have been in a letter."""
    carried = {key: value for _, posting, _ in _correspondence(match)[0] for key, value in posting.facts.items()}
    return {**match.shipped_facts, **as_facts(carried)}


def _drafted(match: Match) -> Letter:
    position, (letters, since) = match.position, _correspondence(match)
    agreed, later = _agreed(match), {key for _, posting, _ in since for key in posting.facts}
    facts = position.known.facts
    first = {key: facts[key].value for key in sorted(facts.keys() - later - _same(facts, agreed))}
    senders = {side for _, posting, is_undone in since if not is_undone for side, _ in posting.actions}
    senders |= {parse_letter(posting.letter.encode()).sender for _, posting, _ in letters[-2:] if posting.is_own}
    if len(senders) > 1:
        raise BadInput("both sides have acted on this host; undo what is the other player's to do")
    base = match.journal.state(letters[-1][0] if letters else 0)
    hashes = position_hash(base), position_hash(position.state)
    name, switches = f"{position.game.id}/{position.scenario.id}", {} if letters else base.switches
    return Letter(name, len(letters) + 1, senders.pop(), *hashes, switches, first, tuple(_orders(match, since)))


def _orders(match: Match, since: list[Record]) -> Iterator[Order]:
    """Answers outlive an undo, so an undone action still passes on its facts."""
    facts: dict[str, Value] = {}
    for revision, posting, is_undone in since:
        facts |= posting.facts
        words = tuple(line.text for line in match.journal.entry(revision)[0].lines if not line.audience)
        for _, action in () if is_undone else posting.actions:
            yield Order(action, facts, words)
            facts, words = {}, ()


def _start(match: Match, letter: Letter, state: State) -> Position:
    """The first letter also serves a reader who has opened his game with other options."""
    own = match.position
    known = Setting(own.game, own.scenario, _agreed(match) | as_facts(letter.facts))
    if letter.number == 1 and not state.turn and position_hash(state) != letter.before:
        state = begin(with_switches(opening(known), letter.switches), NO_DICE).position.state
    if position_hash(state) != letter.before:
        raise Impossible(
            f"Letter {letter.number} starts from another position than this game's. Undo anything that you have done "
            "since the last letter. If there is nothing, it belongs to another game."
        )
    return Position(own.rules, known, state)


def _check_its_turn(match: Match, letter: Letter) -> None:
    position, letters = match.position, _correspondence(match)[0]
    if letter.scenario != (own := f"{position.game.id}/{position.scenario.id}"):
        raise Impossible(f"That is a letter of {letter.scenario}, and this game is {own}.")
    if letter.number <= len(letters):
        raise Impossible(f"Letter {letter.number} is in this game already. The next is letter {len(letters) + 1}.")
    if letter.number > len(letters) + 1:
        raise Impossible(f"That is letter {letter.number}, but letter {len(letters) + 1} has not been read yet.")
    written = (parse_letter(posting.letter.encode()) for _, posting, _ in letters[::-1] if posting.is_own)
    if letter.sender not in position.all_sides or ((last := next(written, None)) and last.sender == letter.sender):
        raise Impossible(f"That letter gives orders for {letter.sender!r}, which is not the other player's side.")


def _own_value(match: Match, key: str) -> Value | None:
    """A sheet that only stands in for the map gives way without a word."""
    if (fact := match.position.known.facts.get(key)) is None:
        return _implied(match.position.known, key)
    return None if key.startswith("sheet/") and fact == match.shipped_facts.get(key) else fact.value


def _implied(known: Setting, key: str) -> Value | None:
    """Once the roads are called complete, a road that is not drawn is not there."""
    match key.split("/"):
        case ["hexside", layer, one, other]:
            return known.board.has(layer, one, other)
        case ["feature", group, label]:
            return known.places.which(known.game.legend.group(group), label)
    return None


def _same(ours: Facts, theirs: Facts) -> set[str]:
    return {key for key in ours.keys() & theirs.keys() if ours[key].value == theirs[key].value}


def _objections(letter: Letter, conflicts: dict[str, Fact], own: dict[str, Value]) -> Iterator[Note]:
    for key in list(conflicts)[:MOST_CONFLICTS_NAMED]:
        ours = fact_text(key, replace(conflicts[key], value=own[key]))
        yield Note("", f"Conflict. The letter has {fact_text(key, conflicts[key])}. You have {ours}.")
    if len(conflicts) > MOST_CONFLICTS_NAMED:
        yield Note("", f"{len(conflicts) - MOST_CONFLICTS_NAMED} more of its facts conflict with yours.")
    for number, order in enumerate(letter.orders, 1):
        yield from (Note(note.case, f"Order {number} overrides a rule: {note.text}") for note in order.action.overrides)
        if is_correction(order.action):
            picks = "; ".join(f"{name} {' '.join(words)}" for name, words in order.action.picks.items())
            yield Note("", f"Order {number} is made by hand: {order.action.verb.replace('-', ' ')}, {picks}.")
