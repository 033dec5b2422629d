"""What the map page asks at each stage: numbers, a look at the grid, its edges, and then the whole board."""

from assistant.board import loose_sheets, overlaps_of, seams_of, sheets_of
from assistant.engine.forms import Filling
from assistant.errors import BadInput
from assistant.facts import Facts
from assistant.files.copies import Copy
from assistant.files.own_sheets import check_sheet
from assistant.grid import Grid
from calibration.fitting.proposal import Proposal
from calibration.parts import calibrated, much_the_same, sheet_with
from protocol.prompts import Action, Form, Note, Prompt

ADD, REMOVE = "add", "remove"
FIRST_PHOTO = (
    "Photograph the whole map from above, empty and evenly lit. "
    "If it has several sheets, or is too big for its numbers to be read, take one part at a time."
)
ANOTHER_PHOTO = "Photograph the rest of the map."
DONE = "The whole map is photographed."
JOIN = (
    "Lay the sheets together, and name two hexes that touch across the join. "
    "Then name the first again, with the other hex that it touches there."
)
TAP = "Type the number printed in the blue hex."
CHECK = "Check that the pink numbers are those printed in the hexes, and that the grid ends where the map does."
CHECK_EDGES = "Check that the grid ends where the map does. The game will call the hexes by the pink numbers."
MEND = "The hexes that have pink numbers are on the map."


def numbers_prompt(proposal: Proposal, draft: Action) -> Prompt:
    forms = _tap(proposal, draft), Form("unnumbered", "It has no printed numbers"), *_other_ways(proposal, draft)
    return Prompt("The map's numbers", TAP if proposal.verdict.wanted else "", forms, _notes(proposal.verdict.doubt))


def check_prompt(copy: Copy, proposal: Proposal, draft: Action) -> Prompt:
    grid = proposal.grid
    as_whole, as_part = (_refusal(copy, grid, more_to_come) for more_to_come in (False, True))
    forms = [Form("accept", "It fits: keep it")] * (not as_whole)
    forms += [Form("accept-part", "Keep it as one part of a larger sheet")] * (not as_part)
    forms += [Form("mend", "Mend the edges"), _corners(copy, grid, draft), _tap(proposal, draft)]
    refusal = as_whole and f"it cannot be the whole sheet: {as_whole}"
    notes = _notes(
        grid.description, *proposal.cautions, refusal, as_part * (as_part != as_whole), *_changes(copy, grid)
    )
    text = CHECK_EDGES if proposal.unnumbered else CHECK
    return Prompt("Does the grid fit?", text, (*forms, *_other_ways(proposal, draft)), notes)


def mending_prompt(proposal: Proposal, tool: str, draft: Action) -> Prompt:
    brush = Filling(None, draft, "brush", "Mend")
    brush.choose("tool", "Hexes", {REMOVE: "Take off the map", ADD: "Add to the map"}, tool)
    brush.stroke("stroke", "Tap hexes, or draw across them")
    return Prompt("The map's edges", MEND, (brush.form(), Form("mended", "Done")), _notes(proposal.grid.description))


def board_prompt(copy: Copy, facts: Facts, can_reopen: bool, is_done: bool, draft: Action) -> Prompt:
    sheets, is_loose = sheets_of(facts), bool(loose_sheets(facts))
    photo = _photo("Photograph another sheet, or one again" if copy.calibrations else "Photograph the map", draft)
    forms = [_join(draft), photo] if is_loose else [photo] + [_join(draft)] * (len(sheets) > 1)
    forms = [_overlap(draft), *forms] if is_loose and copy.parts else forms
    forms += [Form("reopen", "Change the last photo's grid")] * can_reopen
    forms += [Form("part", "Take the sheets apart")] * bool(seams_of(facts) or overlaps_of(facts))
    if taught := {part.sheet for part in calibrated(copy).values() if part}:
        forget = Filling(None, draft, "forget", "Forget a sheet")
        forget.choose("sheet", "Sheet", {each.first: each.description for each in sheets if each.sheet in taught})
        forms.append(forget.form("Forget it"))
    text = DONE if is_done else JOIN if is_loose else ANOTHER_PHOTO if taught else FIRST_PHOTO
    return Prompt("The map", text, tuple(forms))


def _tap(proposal: Proposal, draft: Action) -> Form:
    tap = Filling(None, draft, "tap", "Give a hex's number")
    is_ringed = proposal.verdict.wanted is not None
    tap.stroke("hex", "Or tap another hex first" if is_ringed else "Tap a hex", most=1, optional=is_ringed)
    tap.text("number", "Its printed number")
    return tap.form("Enter")


def _corners(copy: Copy, grid: Grid, draft: Action) -> Form:
    expected = _shipped(copy, grid) or grid
    corners = Filling(None, draft, "corners", "It is a plain rectangle")
    corners.text("first", "Lowest column and row", expected.first)
    corners.text("last", "Highest column and row", expected.last)
    return corners.form("Enter")


def _other_ways(proposal: Proposal, draft: Action) -> list[Form]:
    name = Filling(None, draft, "name", "It is a further sheet: name it")
    name.text("name", "What goes before its numbers: B for B0505, or 2 for 2E5", proposal.name, optional=True)
    elsewhere = Filling(None, draft, "look", "The grid is not on this sheet's hexes")
    elsewhere.stroke("at", "Tap a clear part of the sheet", most=1)
    again = [Form("clear", "Start the numbers again")] * bool(proposal.taps or proposal.unnumbered)
    return [name.form("Enter"), *again, elsewhere.form(), _photo("Another photo", draft), Form("discard", "Discard it")]


def _photo(label: str, draft: Action) -> Form:
    photo = Filling(None, draft, "photo", label)
    photo.upload("photo", "The map", "photo")
    return photo.form()


def _join(draft: Action) -> Form:
    join = Filling(None, draft, "join", "Join the sheets")
    join.text("one", "A hex of one sheet")
    join.text("other", "A hex of another, which touches it")
    return join.form("Join")


def _overlap(draft: Action) -> Form:
    overlap = Filling(None, draft, "overlap", "Two sheets overlap")
    overlap.text("one", "A hex that is printed on both: its number on one")
    overlap.text("other", "Its number on the other")
    return overlap.form("Join")


def _shipped(copy: Copy, grid: Grid) -> Grid | None:
    return next((sheet for sheet in sheets_of(copy.scenario.map.facts) if sheet.sheet == grid.sheet), None)


def _refusal(copy: Copy, grid: Grid, more_to_come: bool) -> str:
    try:
        check_sheet(copy, sheet_with(copy, grid, more_to_come)[0])
    except BadInput as error:
        return str(error)
    return ""


def _changes(copy: Copy, grid: Grid) -> list[str]:
    shipped, changes = _shipped(copy, grid), []
    if shipped and (shipped.first, shipped.last) != (grid.first, grid.last):
        changes.append(f"the game expects {shipped.first} to {shipped.last}")
    if any(part and much_the_same(part, grid) for part in calibrated(copy).values()):
        changes.append("it replaces an earlier photo of these hexes, unless you name it as a further sheet")
    return changes


def _notes(*texts: str) -> tuple[Note, ...]:
    return tuple(Note("", f"{text[0].upper()}{text[1:]}.") for text in texts if text)
