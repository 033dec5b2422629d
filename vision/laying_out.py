"""Place the units of a free set-up as a photo shows them, with nobody at a screen."""

from random import Random

from assistant.engine.position import Position
from assistant.engine.state import SET_UP_PHASE
from assistant.engine.transition import perform, step_forms
from assistant.errors import Illegal
from assistant.proposals import Proposal, carry_out
from assistant.units import SET_UP
from protocol.prompts import Action
from vision.post import Post

PLAIN_VERBS = ("options", "skip", "ready")


def lay_out(post: Post) -> list[Proposal]:
    """What was proposed at each step, up to the first that needs the players. `post.position` ends up there.

    Options keep their usual settings, questions about the map are skipped, and a flagged unit is left unplaced.
    """
    proposals = []
    while proposal := post.propose():
        proposals.append(proposal)
        position = post.position
        if position.state.phase != SET_UP_PHASE or not position.step:
            break
        side, moves = (
            position.step.sides(position)[0],
            [move for move in proposal.changes.moves if move.start == SET_UP],
        )
        post.position = carry_out(position, side, moves, Random(0), flagged_too=False)[0].position
        if not (following := _next_step(post.position, side)):
            break
        post.position = following
    return proposals


def _next_step(position: Position, side: str) -> Position | None:
    forms = [form for form in step_forms(position, side, Action("")) if form.ready and form.verb in PLAIN_VERBS]
    try:
        following = perform(position, side, Action(forms[0].verb), Random(0)).position if forms else None
    except Illegal:
        return None
    return following if following and following.state.phase == SET_UP_PHASE else None
