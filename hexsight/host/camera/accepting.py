"""What a tap on a proposal's buttons leads to. No flag is overridden that the players were not shown."""

from random import Random

from assistant.engine.forms import vetted
from assistant.engine.play import Outcome
from assistant.engine.position import Position
from assistant.errors import Illegal, Impossible
from assistant.proposals import CheckedMove, Proposal, carry_out, put_right
from hexsight.host.camera.notices import ACCEPT, ACCEPT_ALL, ACCEPT_SOME, choice_form, listed_moves, naming
from protocol.prompts import Action

CHANGED = "What the camera sees has changed since; look again."


def accepted(position: Position, side: str, proposal: Proposal, action: Action, dice: Random) -> Outcome:
    chosen, flagged_too = _chosen(position, side, proposal, action), action.verb != ACCEPT
    moves = [checked.move for checked in chosen]
    if proposal.corrects:
        outcome, made = put_right(position, side, moves, dice)
    else:
        outcome, made = carry_out(position, side, moves, dice, flagged_too)
    # Leaving one move out can make another illegal, as when the first would have made way.
    shown = {(checked.move, flag) for checked in chosen for flag in checked.flags}
    fresh = [flag for checked in made for flag in checked.flags if (checked.move, flag) not in shown]
    if flagged_too and any(flag not in action.overrides for flag in fresh):
        raise Illegal(fresh)
    if outcome.position is position:
        raise Impossible("None of these moves can be made now.")
    return outcome


def _chosen(position: Position, side: str, proposal: Proposal, action: Action) -> list[CheckedMove]:
    if action.verb == naming(ACCEPT_SOME, proposal):
        picked = vetted([choice_form(position, proposal, action, side)], action).all("moves")
        return [checked for name, checked in listed_moves(position, proposal, side).items() if name in picked]
    if action.verb == naming(ACCEPT_ALL, proposal) or (action.verb == ACCEPT and not proposal.corrects):
        return list(proposal.checked)
    raise Impossible(CHANGED)
