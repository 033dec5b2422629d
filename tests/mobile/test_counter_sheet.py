"""The bundled game's faces, taught by touch from a rendered picture of its printed sheet."""

import pytest

from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from calibration.cutting.alike import first_alike
from calibration.faces import read_faces
from calibration.pictures import encode_picture
from protocol.messages import LOBBY
from tests.calibration.cutting.sheets import ossel_faces, printed_sheet
from tests.mobile.device import TABLET
from tests.mobile.easel import hosted_here
from tests.mobile.scenes import to_the_steps


@pytest.mark.slow
def test_the_printed_sheet_teaches_every_face_in_a_few_taps(open_app, tmp_path):
    page = printed_sheet()
    (picture := tmp_path / "sheet.jpg").write_bytes(encode_picture(page[: len(page) // 2]))
    with hosted_here(tmp_path / "host") as host:
        app = open_app("Ann", TABLET, address=host.addresses[0], code=host.code, game=LOBBY)
        to_the_steps(app, "Crossing the Ossel")
        before = app.taps
        app.press("Counters")
        app.drop(picture)
        app.until_shown("Counters found: 76.")
        app.until(lambda app: app.map and app.map["tiles"])
        app.press("Fronts and backs, across a fold")
        app.until_shown("Face 1 of")
        app.press(next(name for name in app.controls if name.endswith("labels are right")))
        app.until_shown("No face waits for a name: 36 of 36 faces pictured.")
        assert app.taps - before == 3
    learned, true = read_faces(Copy(*find_scenario("ossel"), tmp_path / "host").faces), ossel_faces()
    assert first_alike([*true.values(), *(learned[key] for key in true)]) == [*range(len(true))] * 2
