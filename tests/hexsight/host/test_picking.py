"""Picking the camera from a device, with a real stream on loopback and the real vision process."""

import pytest

from calibration.pictures import decode_picture
from hexsight.host.access.door import Device
from hexsight.host.camera.picking import stream_mistake
from protocol.client import Refused
from tests.hexsight.host.tables import asynchronous, press, table
from tests.hexsight.host.test_camera import notes, photo
from tests.support.games import action
from tests.support.phones import streaming_phone

TOOL = "Pick the camera"


@pytest.fixture
def phone():
    with streaming_phone() as server:
        yield server


@pytest.mark.slow
@asynchronous
async def test_a_stream_is_picked_seen_changed_and_dropped_while_the_host_runs(home, phone):
    async with table(home) as (hosted, first, second):
        with pytest.raises(Refused, match="no camera watches"):
            await first.host.camera_picture("game")
        await press(first, TOOL, source="stream", address=phone.address.replace("//", "//me:hush@"))
        view = await second.until(lambda view: "does not serve MJPEG" in view.camera)
        assert "hush" not in repr(view)
        with pytest.raises(Refused, match="no picture yet"):
            await first.host.camera_picture("game")

        await press(first, TOOL, source="stream", address=f"{phone.address}/video")
        phone.shots.put(photo(first.view))
        await first.until(lambda view: "watching the camera" in view.camera)
        assert max(decode_picture(await second.host.camera_picture("game")).shape) == 960

        (folder := home / "synced").mkdir()
        hosted.server.picker.start_with("game", str(folder))
        await press(first, TOOL, source="none")
        await second.until(lambda view: not view.camera)
        await press(first, TOOL, source="as-started")
        await first.until(lambda view: "for new photos" in view.camera)
        (folder / "turn.jpg").write_bytes(photo(first.view, u8="1203"))
        assert notes(await first.until(notes)) == ["Kestrian armor U-12: 1304 to 1203"]


@asynchronous
async def test_a_device_cannot_have_the_host_open_a_file_and_a_failure_gets_a_line(home, phone, capfd):
    async with table(home, "yugoslavia") as (_, first, second):
        for address in (str(home), home.as_uri(), "0", f"{phone.address}0000", phone.address.replace("http", "ftp")):
            assert (
                "camera app"
                in (await first.act(action("pick-camera", source="stream", address=address))).refusal[0].text
            )
        assert "cannot be picked" in (await first.act(action("pick-camera", source=home))).refusal[0].text
        await second.sit([])
        assert (await second.act(action("pick-camera", source="stream", address=phone.address))).refusal
        assert first.view.camera == ""

        await first.until(lambda view: "Looking for" not in repr(view.tools))
        await press(first, TOOL, source="stream", address=phone.address)
        await first.until(lambda view: "hexsight calibrate" in view.camera)
        await press(first, TOOL, source="none")
        await first.until(lambda view: not view.camera)
    assert not capfd.readouterr().err


def test_only_a_device_on_the_host_itself_may_name_a_stream_there(phone):
    assert stream_mistake(phone.address, Device("id", "laptop", "127.0.0.1")) == ""
    assert "not on the local network" in stream_mistake(phone.address, Device("id", "tablet", "elsewhere"))
