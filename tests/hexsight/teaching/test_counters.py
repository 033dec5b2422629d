import subprocess
import sys

from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from calibration.counters.tray import Tray
from calibration.faces import read_faces
from calibration.pictures import decode_picture
from tests.calibration.counters.pools import filled
from tests.hexsight.host.tables import asynchronous
from tests.hexsight.teaching.rooms import stroke, teaching


def labels(owner):
    return [shape.text for shape in owner.view.tracing["labels"] if shape.bold]


def listed(owner, title):
    return [entry.text for section in owner.view.sections if section.title == title for entry in section.entries]


async def tap(owner, number, count):
    x, y = Tray(count).corner(number - 1)
    await owner.do("face", {"at": stroke((x + 0.5, y + 0.5))})


@asynchronous
async def test_a_run_is_accepted_up_to_a_mistake_and_goes_on_from_the_answer(home):
    copy = filled(home, "ossel", "aaaabcc")
    async with teaching(home, "ossel", "counters") as owner:
        assert labels(owner) == ["U-8 ?", "U-12 ?", "U-12 ?"]
        assert decode_picture(await owner.connection.host.file(owner.view.artwork.tiles[0].picture)).size
        await tap(owner, 2, 3)
        await owner.do("accept-before")
        await owner.do("unit", {"name": "kestrian-artillery-4-1-6-1-9"})
        assert labels(owner) == ["U-8", "4-1-6/1-9", "3-1-7/1-9 ?"]
        await owner.do("face", {"name": "skipped"})
        assert set(read_faces(copy.faces)) == {"kestrian-infantry-u-8", "kestrian-artillery-4-1-6-1-9"}
        await tap(owner, 1, 3)
        assert "not a nation" in (await owner.form("typed", {"name": "tanks"})).notes[0].text
        await owner.do("typed", {"name": "marenne infantry u-8"})
        assert listed(owner, "Still without a picture")[0] == "Kestrian infantry U-8"
        await owner.do("undo")
        assert "Kestrian infantry U-8" not in listed(owner, "Still without a picture")


@asynchronous
async def test_backs_that_no_mix_gives_are_tapped_in_and_counted(home):
    copy = filled(home, "yugoslavia", "aaa", "bbc")
    async with teaching(home, "yugoslavia", "counters") as owner:
        await owner.do("unit", {"name": "soviet-armor-u-12"})
        assert not (await owner.form("face", {"attack": 4})).ready
        await owner.do("face", {"attack": 4, "defense": 2})
        assert listed(owner, "Mixes counted from the backs") == []
        await owner.do("face", {"attack": 0, "defense": 1})
        assert listed(owner, "Mixes counted from the backs") == ["Backs of Soviet armor U-12: 0-1-12, 4-2-12 x2"]
        assert copy.facts() == {}
        await owner.do("keep-mixes")
    assert copy.facts()["mix/soviet-armor-u-12"].value == ("0-1-12", "4-2-12", "4-2-12")
    assert "soviet-armor-4-2-12" in read_faces(copy.faces)


@asynchronous
async def test_the_factors_form_goes_on_to_the_next_that_is_not_known(home):
    async with teaching(home, "dmz", "counters") as owner:
        fact = (await owner.form("factors")).fields[0].name
        assert "five factors" in (await owner.form("factors", {fact: "artillery 3-1-7"})).notes[0].text
        await owner.do("factors", {fact: " 3 – 1 – 7 / 1 – 9"})
        assert (await owner.form("factors")).fields[0].name != fact
        assert (await owner.form("factors", {"which": fact})).fields[0].value == ("artillery 3-1-7/1-9",)
    assert list(Copy(*find_scenario("dmz"), home).facts()) == [fact]


def test_the_page_does_without_opencv():
    code = "import sys, hexsight.teaching.counters; sys.exit('cv2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@asynchronous
async def test_a_file_that_is_no_picture_is_named(home):
    async with teaching(home, "ossel", "counters") as owner:
        await owner.do("picture", {"photo": await owner.upload(b"not a picture", "notes.txt")})
        assert "notes.txt: not a JPEG" in owner.notes


@asynchronous
async def test_labels_stop_where_the_colours_belie_the_order_of_battle(home):
    filled(home, "ossel", "aaaabbbbb" + "ÿÿþ")
    async with teaching(home, "ossel", "counters") as owner:
        assert labels(owner) == ["U-8 ?", "U-12 ?"]
        assert "At face 3 the colours part" in owner.notes
        assert (await owner.form("accept")).label == "The 2 labels are right"
        await tap(owner, 3, 4)
        await owner.do("unit", {"name": "marenne-infantry-u-8"})
        assert labels(owner) == ["U-8 ?", "U-12 ?", "U-8", "U-8 ?"]
        (left, top), (right, bottom), (x, y) = *owner.view.focus, Tray(4).corner(3)
        assert left < x < right and top < y < bottom
