"""The part of an import that decodes pictures. One damaged picture in a copy would stop its camera altogether."""

from pathlib import Path

from assistant.errors import reading
from assistant.progress import report
from calibration.calibration import load
from calibration.for_screens import face_picture
from calibration.pictures import decode_picture
from calibration.sharing.holdings import FaceFile, Holdings
from calibration.sharing.shared_file import COUNTERS, board_entry


def check_pictures(held: Holdings) -> None:
    for name, each in held.maps.items():
        for number, board in enumerate(each.boards, 1):
            report("Checking the map's pictures")
            load(Path(board_entry(name, number)), board)
    for done, face in enumerate(held.faces.values()):
        if done % 25 == 0:
            report("Checking the counters' pictures", done / len(held.faces))
        with reading(f"{COUNTERS}/{face.name}"):
            decode_picture(face.content)


def thumbnail(face: FaceFile) -> bytes:
    with reading(face.name):
        return face_picture(decode_picture(face.content))
