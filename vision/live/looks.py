"""What each hex looks like, so that one which has not changed need not be read again."""

import cv2
import numpy as np

from calibration.arrays import Array, Mask, cell_centres, resized
from calibration.pyramid import Pyramid
from calibration.warp import Flattener, Warp
from vision.patches import least_squares, softened

SIZE = 18  # pixels across a look: a digit of a counter's strength is then 3 by 5
WIDTH = 0.62  # in hexes: inside a counter's face, and clear of the counters next door
BLUR = 0.8  # pixels; it hides where the camera's own pixels happen to fall
SPOT = 4  # pixels across the smallest change that matters, which is one digit
FAINTEST = 0.03  # of a look's brightness: what compression does to a still picture
RESAMPLING = 0.12  # of a look's contrast: what remains of a nudge once its shift is taken out
NOISE = 2.2  # times the typical difference between frames; noise alone reaches 1.6
HUE = 0.25  # the weight of hue beside brightness: sensors and compression both spoil it most
NOISE_SAMPLE = 30  # looks
FARTHEST = 1.0  # pixels of shift that are put down to the camera
SQUARE = np.vstack([(cell_centres((1, 1), SIZE) - 0.5).reshape(-1, 2).T, np.ones(SIZE**2, np.float32)])


class Looker:
    """One frame under one registration, from which looks are cut."""

    def __init__(self, pyramid: Pyramid, warp: Warp) -> None:
        self.pyramid, self.warp = pyramid, warp
        self._source = Flattener.of(pyramid, warp.pitch(np.array([warp.size]) / 2), round(SIZE / WIDTH))

    def at(self, places: Array) -> Array:
        """A small upright square of the sheet around each place, indexed by place, row, column and channel."""
        factor = self._source.factor
        middles = (self.warp.project(places) + 0.5) * factor - 0.5
        frames = np.dstack([self.warp.axes(places) * factor * WIDTH, middles]).astype(np.float32)
        xs, ys = (frames[:, axis] @ SQUARE for axis in (0, 1))
        looks = cv2.remap(self._source.reduced, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(looks).reshape(-1, SIZE, SIZE, 3)

    def noise(self, earlier: Pyramid, places: Array) -> float:
        """How much looks differ from those in the frame before, which is the camera's noise in the present light."""
        sample = places[:: 1 + len(places) // NOISE_SAMPLE]
        old, new = _in_one_light(_softened(Looker(earlier, self.warp).at(sample)), _softened(self.at(sample)))
        return float(np.median(_worst_spots(new - old)))


def altered(before: Array, after: Array, noise: float) -> Mask:
    """Which looks differ by more than light, focus, noise and a slight shift explain."""
    old, new = _in_one_light(_halved(before), _halved(after))
    allowed = NOISE * noise + FAINTEST * new.mean(axis=(1, 2))
    suspects = np.abs(new - old).max(axis=(1, 2)) > allowed  # quick, and it errs only towards suspicion
    if suspects.any():
        old, new = _in_one_light(_softened(before[suspects]), _softened(after[suspects]))
        allowed = allowed[suspects] + RESAMPLING * np.minimum(_contrast(old), _contrast(new))
        suspects[suspects] = _worst_spots(_unexplained(old, new)) > allowed
    return np.asarray(suspects)


def suspect(before: Array, after: Array, noise: float) -> Mask:
    """Which looks differ by more than noise. One digit of a small counter does no more, but then nor does a nudge."""
    old, new = _in_one_light(_softened(before), _softened(after))
    allowed = np.maximum(NOISE * noise, FAINTEST * new.mean(axis=(1, 2)))
    suspects = _worst_spots(new - old) > allowed
    if suspects.any():
        suspects[suspects] = _worst_spots(_unexplained(old[suspects], new[suspects])) > allowed[suspects]
    return np.asarray(suspects)


def _halved(looks: Array) -> Array:
    """Indexed by look, channel and pixel."""
    strip = looks.reshape(-1, SIZE, 3)
    half = resized(strip, strip[::2, ::2]).reshape(len(looks), -1, 3)
    return half.transpose(0, 2, 1).astype(np.float32, order="C")


def _softened(looks: Array) -> Array:
    """Indexed by look, channel and pixel."""
    planes = looks.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    return softened(planes, BLUR).reshape(len(looks), 3, -1)


def _contrast(looks: Array) -> Array:
    return np.asarray(looks.std(axis=2).mean(axis=1))


def _in_one_light(old: Array, new: Array) -> tuple[Array, Array]:
    return old * ((new.mean(axis=2, keepdims=True) + 1) / (old.mean(axis=2, keepdims=True) + 1)), new


def _worst_spots(differences: Array) -> Array:
    weighed = np.float32(1 - HUE) * differences.mean(axis=1, keepdims=True) + np.float32(HUE) * differences
    squares = np.einsum("ncp,ncp->np", weighed, weighed).reshape(-1, SIZE) / 3
    spots = cv2.blur(squares, (SPOT, SPOT)).reshape(-1, SIZE, SIZE)[:, SPOT // 2 : -1, SPOT // 2 : -1]
    return np.asarray(np.sqrt(np.abs(spots.max(axis=(1, 2)))))


def _unexplained(old: Array, new: Array) -> Array:
    both = ((old + new) / 2).reshape(-1, 3, SIZE, SIZE)
    x, y, _ = SQUARE.reshape(3, SIZE, SIZE)
    down, across = np.gradient(both, axis=(2, 3))
    causes = np.stack([across, down, softened(both, 1.0) - both, both * x, both * y], axis=1).reshape(len(old), 5, -1)
    difference = (new - old).reshape(len(old), -1, 1)
    amounts = np.clip(least_squares(causes, 1e-3) @ difference, -FARTHEST, FARTHEST)
    return np.asarray(difference - causes.transpose(0, 2, 1) @ amounts).reshape(old.shape)
