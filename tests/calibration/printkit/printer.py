"""A PDF's pages, as a printer and a camera would see them."""

import cv2

from calibration.printkit.paper import MARGIN

POINTS_PER_MM = 72 / 25.4


def grey(page, pixels_per_mm):
    return page.render(scale=pixels_per_mm / POINTS_PER_MM, grayscale=True).to_numpy().squeeze().copy()


def text_of(*pages):
    return " ".join(" ".join(page.get_textpage().get_text_bounded().split()) for page in pages)


def markers_in(picture, dictionary=cv2.aruco.DICT_4X4_50):
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(dictionary))
    corners, numbers, _ = detector.detectMarkers(picture)
    return {int(number): quad.reshape(4, 2) for number, quad in zip(numbers.ravel(), corners, strict=True)}


def has_blank_margins(page):
    picture, margin = grey(page, 2), int(MARGIN * 2)
    picture[margin:-margin, margin:-margin] = 255
    return picture.min() == 255
