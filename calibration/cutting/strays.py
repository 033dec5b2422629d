"""Telling counters from the words and pictures that share their page."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from calibration.arrays import Array, Mask, lengths
from calibration.cutting.squares import Squares
from calibration.cutting.trimming import BLEED

FAINTLY_MARKED = 0.4
STRONG = 0.62  # of the score of a typical counter
SAME_GROUND = 30  # levels
BLOCK = 4  # counters
STEPS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])


def counters_among(squares: Squares, centres: Array, scores: Array, outlined: Array) -> Mask:
    beside = neighbours(centres, squares.side)
    kept = _enclosed(squares, centres, outlined, beside)
    if not kept.any():
        return kept
    touching, grounds = beside.any(axis=1) & kept & kept[:, None], _grounds(squares, centres)
    # Within a block of one colour with no lines, only the counters at the edge have much to show for themselves.
    patches = connected_components(touching & (lengths(grounds - grounds[:, None]) < SAME_GROUND))[1]
    kept &= (np.bincount(patches, scores) / np.bincount(patches))[patches] > STRONG * np.percentile(scores[kept], 70)
    blocks = connected_components(touching & kept & kept[:, None])[1]
    in_block = np.bincount(blocks)[blocks] >= BLOCK
    if in_block[kept].mean() > 0.7:  # a sheet, on which a square that lies apart must be as good as the rest
        kept &= in_block | (scores > np.median(scores[kept]))
    return kept & ~_on_bare_paper(squares, centres, grounds, outlined, kept)


def neighbours(centres: Array, side: int) -> Mask:
    """For each square and each of its sides, which others lie against it."""
    return np.asarray(np.abs(centres[:, None, None] + side * STEPS[:, None] - centres).max(axis=3) < side / 5)


def _enclosed(squares: Squares, centres: Array, outlined: Array, beside: Mask) -> Mask:
    """Words in a margin have quiet sides too. But a counter has an edge or a neighbour on nearly every side."""
    half, spare = squares.side // 2, round(squares.side * BLEED / 2)
    marked = np.zeros((len(centres), len(STEPS)), bool)
    for index, step in enumerate(STEPS):
        points = centres[:, None] + np.arange(half - 2, half + spare)[:, None] * step
        xs, ys = np.clip(points, 0, np.array(squares.scores.shape[::-1]) - 1).T
        marked[:, index] = squares.edges[index // 2][ys, xs].max(axis=0) > FAINTLY_MARKED
    kept: Mask = outlined > np.median(outlined) - 0.55
    while (stray := kept & (outlined < 0.5) & ((marked | (beside & kept).any(axis=2)).sum(axis=1) < 3)).any():
        kept &= ~stray
    return kept


def _on_bare_paper(squares: Squares, centres: Array, grounds: Array, outlined: Array, kept: Mask) -> Mask:
    """A title may be boxed in by the page's edge and the counters. White counters, though, have lines all round."""
    bare = np.ones(squares.scores.shape, bool)
    for centre in centres[kept]:
        bare[_around(centre, squares.side // 2)] = False
    near = np.zeros_like(bare)
    for centre in centres[kept]:
        near[_around(centre, squares.side)] = True
    if not (bare & near).any():
        return np.zeros_like(kept)
    paper = np.median(squares.picture[bare & near], axis=0)
    alike = lengths(grounds - paper) < 1.5 * SAME_GROUND
    return np.asarray(alike & (outlined < 0.7) & (alike[kept].mean() < 0.25) & _is_plain(squares, centres, grounds))


def _is_plain(squares: Squares, centres: Array, grounds: Array) -> Mask:
    """Whether a square has the same colour all round, as a counter that only shares the table's has not."""
    pixels = (squares.picture[_around(centre, squares.side * 2 // 5)].reshape(-1, 3) for centre in centres)
    return np.array(
        [np.mean(lengths(each - ground) < SAME_GROUND) > 0.65 for each, ground in zip(pixels, grounds, strict=True)]
    )


def _grounds(squares: Squares, centres: Array) -> Array:
    """The colour of each square's corners, where there is seldom print."""
    corners = np.array([(x, y) for x in (-1, 1) for y in (-1, 1)]) * squares.side * 0.42
    points = centres[:, None] + np.rint(np.concatenate([corners, corners * 0.9, STEPS * squares.side * 0.44])).astype(
        int
    )
    xs, ys = np.clip(points, 0, np.array(squares.scores.shape[::-1]) - 1).T
    return np.asarray(np.median(squares.picture[ys, xs], axis=0))


def _around(centre: Array, reach: int) -> tuple[slice, slice]:
    x, y = centre.tolist()
    return slice(max(0, y - reach), y + reach + 1), slice(max(0, x - reach), x + reach + 1)
