from contextlib import closing
from random import Random

import pytest

from assistant.errors import Impossible
from assistant.match import Match
from assistant.proposals import Changes, Proposal, SeenMove, carry_out
from assistant.units import PARADROP
from hexsight.host.camera.orders import Proposed
from hexsight.host.camera.process import Camera
from hexsight.host.camera.proposer import Proposer
from protocol.messages import Act
from tests.support.games import action, position

PARATROOPS = "\n".join(f"p{number} soviet parachute U-4 paradrop" for number in range(4))


@pytest.fixture
def match(home):
    start = position(PARATROOPS, head='turn = 1\nphase = "combat"')
    with closing(Match.start_from(home / "game", start, home, own_map=True)) as started:
        started.act("soviet", action("die", die=1))
        yield started


def seeing(match, drops, live):
    moves = tuple(SeenMove(f"p{number}", PARADROP, f"050{number + 1}") for number in range(drops))
    _, checked = carry_out(match.position, "soviet", moves, Random(0), flagged_too=True)
    proposer = Proposer("game", match, Camera(print))
    proposer.hear(Proposed("game", Proposal(Changes(moves), tuple(checked), (), (), drops, b"", live), True))
    return proposer


def test_moves_collect_quietly_until_one_sets_off_a_roll(match):
    seeing(match, 2, live=True)
    assert not match.position.stacks
    seeing(match, 3, live=True)
    assert (len(match.position.stacks), match.position.step.kind) == (3, "yugoslavia.scatter")


def test_a_photos_moves_wait_for_the_side_that_is_to_act_and_stop_at_the_roll(match):
    proposer = seeing(match, 4, live=False)
    assert proposer.notices("nato")[0].forms == ()
    with pytest.raises(Impossible, match="for the other side"):
        proposer.act("nato", Act("1", match.revision, action("discard-photo")))
    assert not match.position.stacks
    proposer.act("soviet", Act("2", match.revision, action("accept-photo")))
    assert (len(match.position.stacks), match.position.step.kind) == (3, "yugoslavia.scatter")
