"""From the protocol's drawings, and from the owner's photographs, to pixels."""

import io
from typing import get_args

import pytest
from PIL import Image

from protocol.codec import encode
from protocol.drawing import Drawing, Line, Polygon, Shape, Text
from tests.mobile.scenes import hosted, skirmish
from tests.mobile.test_own_pictures import BLUE, GREEN, RED, own_a_box

SAMPLES = {
    Polygon: Polygon(((0.2, 0.2), (0.8, 0.2), (0.5, 0.9)), "#ff0000"),
    Line: Line(((0.2, 0.2), (0.8, 0.8)), "#ff0000", 0.2),
    Text: Text((0.5, 0.5), "H", 0.9, "#ff0000", bold=True),
}
BOTH_PAINTERS = """async (drawing) => {
  const modules = ["dom.js", "board/paint.js", "panels/icons.js"].map((name) => import(`/page/${name}`));
  const [{ h, show }, { blank, paint }, { drawn }] = await Promise.all(modules);
  const update = (canvas) => {
    const pen = blank(canvas, 44, 44);
    pen.scale(44, 44);
    paint(pen, drawing.shapes, 44);
  };
  show(() => [h("canvas", { update }), drawn(drawing)]);
}"""


def primary(colour):
    """None for a mixed one."""
    return colour.index(max(colour)) if sorted(colour)[1] < 80 < 150 < max(colour) else None


@pytest.mark.slow
def test_photographs_lie_under_the_right_hexes_and_each_kind_of_shape_is_painted(open_page, tmp_path):
    def primaries():
        """What is in three hexes, and on the tank's upper and lower half."""
        places = ("0202", 0), ("0302", 0), ("0204", 0), ("1005", -5), ("1005", 5)
        return [primary(phone.colour_at(label, down)) for label, down in places]

    own_a_box(tmp_path / "host")
    with hosted(tmp_path, skirmish("movement")) as host:
        phone = open_page().sit(host, "Just watch")
        phone.until(lambda _: primaries() == [RED, GREEN, GREEN, RED, BLUE])
        west, east = phone.locate("0102"), phone.locate("0302")
        phone.slide([(-30, 0), (30, 0)], [(-30, -30), (30, 30)], [(0, -60), (0, 60)])  # a twist and a pinch
        north, south = phone.locate("0102"), phone.locate("0302")
        assert (south[0] - north[0], south[1] - north[1]) == pytest.approx((0, 2 * (east[0] - west[0])), abs=1)
        phone.until(lambda _: primaries() == [RED, GREEN, GREEN, RED, BLUE])

        for kind in get_args(Shape):
            phone.page.evaluate(BOTH_PAINTERS, encode(Drawing(1, 1, (SAMPLES[kind],))))
            for painter in ("canvas", "svg"):
                picture = Image.open(io.BytesIO(phone.page.locator(painter).screenshot())).convert("RGB")
                assert primary(picture.getpixel((22, 22))) == RED, (kind, painter)
                assert primary(picture.getpixel((40, 4))) is None, (kind, painter)
