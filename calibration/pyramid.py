"""One picture at several sizes, each made once."""

import cv2

from calibration.pictures import Picture, as_picture


class Pyramid:
    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self._levels = [picture]

    def at_least(self, factor: float) -> tuple[Picture, float]:
        """The smallest halving that is no less than `factor` of the picture, and what share of it that is."""
        level = 0
        while 0.5 ** (level + 1) >= factor and min(self._levels[level].shape[:2]) > 1:
            level += 1
            if level == len(self._levels):
                height, width = (length // 2 for length in self._levels[-1].shape[:2])
                even = self._levels[-1][: 2 * height, : 2 * width]  # OpenCV is several times faster at exactly a half
                self._levels.append(as_picture(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA)))
        return self._levels[level], 0.5**level
