import io

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from assistant.errors import BadInput
from calibration.faces import read_faces
from calibration.pictures import decode_picture, encode_picture, read_picture

NOISE = np.random.default_rng(0).integers(0, 256, (37, 50, 3), np.uint8)


def encoded(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_jpeg_is_turned_upright(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    data = encoded(Image.fromarray(NOISE), "JPEG", exif=exif)
    upright = np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(data))))
    assert np.array_equal(decode_picture(data), upright[..., ::-1])


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_lossless_formats_give_blue_green_red(kind):
    assert np.array_equal(decode_picture(encoded(Image.fromarray(NOISE), kind, lossless=True)), NOISE[..., ::-1])


@pytest.mark.parametrize(
    ("mode", "colour", "level"), [("L", 90, 90), ("I;16", 90 * 257, 90), ("RGBA", (0, 0, 0, 0), 255)]
)
def test_grey_deep_and_transparent_pictures_become_plain_colour(mode, colour, level):
    assert decode_picture(encoded(Image.new(mode, (3, 2), colour), "PNG")).tolist() == [[[level] * 3] * 3] * 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"not a picture at all", "not a JPEG"),
        (encode_picture(NOISE)[:-900], "cut short"),
        (encode_picture(NOISE, ".png")[:-900], "cut short"),
        (encode_picture(NOISE, ".webp")[:-900], "cut short"),
        (encoded(Image.new("1", (9000, 9000)), "PNG"), "larger than"),
    ],
    ids=["missing", "empty", "text", "jpeg", "png", "webp", "huge"],
)
def test_a_bad_file_is_named_with_the_cause_and_no_other_noise(tmp_path, capfd, data, cause):
    path = tmp_path / "photo.jpg"
    if data is not None:
        path.write_bytes(data)
    with pytest.raises(BadInput, match=rf"photo\.jpg: .*{cause}"):
        read_picture(path)
    assert not capfd.readouterr().err


def test_faces_are_named_after_their_files(tmp_path):
    for name in ("tank.png", "Guards.JPG", "._tank.png", "notes.txt"):
        (tmp_path / name).write_bytes(encode_picture(NOISE))
    assert list(read_faces(tmp_path)) == ["Guards", "tank"]


def test_two_faces_of_one_name_are_refused(tmp_path):
    for name in ("tank.png", "tank.jpg"):
        (tmp_path / name).write_bytes(encode_picture(NOISE))
    with pytest.raises(BadInput, match="also named tank"):
        read_faces(tmp_path)
