"""A phase of thirty moves among the stacks of a made-up NATO Front, read from one rendered picture."""

from collections import Counter
from functools import cache
from random import Random

import numpy as np
import pytest

from assistant.engine.transition import begin, perform
from assistant.errors import Illegal
from assistant.proposals import carry_out
from calibration.calibration import from_artwork
from calibration.printkit.pictures import face_pictures
from tests.support.campaigner import Campaigner, made_up_opening
from tests.vision.artwork import printed_map
from vision.findings import NO_COUNTER, STILL_THERE, UNDER
from vision.pairing import cardboard
from vision.scanner import Scanner
from vision.staging import Camera, Piece, photographed, scene
from vision.tracking import Tracker

MOVES, MOST_QUESTIONS = 30, 5


@cache
def land_phases():
    """By side, the position as its first Land Movement Phase begins."""
    random, found = Random(0), {}
    player, game = Campaigner(random), [begin(made_up_opening("nato-front"), random).position]
    while len(found) < 2:
        if type(game[-1].step).__name__ == "LandMovement":
            found.setdefault(game[-1].state.phasing, game[-1])
        player.play(game[-1], lambda side, action: game.append(perform(game[-1], side, action, random).position))
    return found


@cache
def equipment():
    start = land_phases()["us"]
    board = printed_map(start.board.grid, pitch=64)
    faces = {unit.face for each in land_phases().values() for stack in cardboard(each).values() for unit in stack}
    pictures = face_pictures(start.game, sorted(faces, key=lambda face: face.key))
    return board, pictures, Scanner(from_artwork(board.picture, board.grid, board.centres), pictures)


def after_moves(position, random):
    """One in four takes a whole stack, and one in three ends on another counter where it can."""
    side, made = position.state.phasing, 0
    for _ in range(20 * MOVES):
        if made == MOVES:
            break
        stack = random.choice([stack for stack in cardboard(position).values() if stack[-1].side == side])
        units = stack if random.random() < 1 / 4 else [random.choice(stack)]
        ends = sorted(set.intersection(*(set(position.step.destinations(position, unit)) for unit in units)))
        onto = [end for end in ends if end in position.stacks] if random.random() < 1 / 3 else []
        if ends:
            end, moved = random.choice(onto or ends), position
            try:
                for unit in units:
                    moved = perform(moved, side, moved.step.carrying(moved, moved.unit(unit.id), end), random).position
            except Illegal:
                continue
            if type(moved.step) is type(position.step):
                position, made = moved, made + 1
    assert made == MOVES
    return position


def picture_of(table, seed):
    (board, faces, _), random = equipment(), np.random.default_rng(seed)
    pieces = [
        Piece(faces[unit.face.key], board.centres[label] + random.uniform(-2, 2, 2), 50, random.normal(0, 5), level)
        for label, stack in cardboard(table).items()
        for level, unit in enumerate(stack, 1)
    ]
    size = (4000, 3000) if board.picture.shape[1] > board.picture.shape[0] else (3000, 4000)
    return photographed(scene(board.picture, pieces, Camera.over(board.picture, 3, 1, size), random), random)


def truthful(doubt, table):
    if not doubt.unit:
        return cardboard(table)[doubt.hex][-1].face.key if doubt.hex in cardboard(table) else NO_COUNTER
    under = UNDER + table.unit(doubt.unit).location
    return under if under in doubt.others else STILL_THERE


def counters(position):
    return Counter((unit.location, unit.face.key) for stack in position.stacks.values() for unit in stack)


def read(side, seed):
    """The questions asked, the counters that end in a wrong hex, and those of them that nothing pointed to."""
    start, tracker, questions = land_phases()[side], Tracker(), 0
    table = after_moves(start, Random(seed))
    picture = picture_of(table, seed)
    tracker.see(start, picture, equipment()[2].scan(picture))
    while (proposal := tracker.propose(start)).doubts and questions < MOVES:
        tracker.settle(proposal.doubts[0], truthful(proposal.doubts[0], table))
        questions += 1
    outcome, _ = carry_out(start, side, proposal.changes.moves, Random(0), flagged_too=True)
    marked = {label for remark in proposal.remarks for label in remark.hexes}
    marked |= {label for each in proposal.checked if each.flags for label in (each.move.start, each.move.end)}
    wrong = [label for label, _ in (counters(outcome.position) - counters(table)).elements()]
    return questions, wrong, [label for label in wrong if label not in marked]


@pytest.mark.slow
@pytest.mark.parametrize("side", ["soviet", "us"])
def test_thirty_moves_raise_few_questions_and_any_wrong_hex_is_marked(side):
    """This is less than a right position: a move inside stacks does not show, and is left for the players to enter."""
    questions, _, unmarked = read(side, seed=0)
    assert questions <= MOST_QUESTIONS
    assert not unmarked
