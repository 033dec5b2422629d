"""Whether this machine has what Hexsight needs. Each check does the thing for real, and says how to mend it."""

import secrets
import shutil
import sys
import tempfile
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from assistant.errors import BadInput
from hexsight.libraries import system_libraries

MEGABYTE = 1_000_000
LEAST_FREE = 100 * MEGABYTE  # a long campaign, and the pictures of one copy
PICTURE_SECONDS, HEARING_MILLISECONDS = 5, 2000
TRIAL_SERVICE = "_hexsight-trial._tcp.local."  # not the hosts' own, so that no app lists it

ANOTHER_FOLDER = "Or set HEXSIGHT_HOME to another folder."
PHOTOS_WILL_DO = "Photos from a phone need no webcam."
CAMERA_RIGHTS = {
    "darwin": "allow the terminal under System Settings → Privacy & Security → Camera",
    "win32": "allow desktop apps under Settings → Privacy & security → Camera",
}.get(sys.platform, "see that you are in the group `video`")
QR_WILL_DO = "The host's QR code and its typed address need no multicast."


@dataclass(frozen=True)
class Finding:
    text: str
    remedy: str = ""
    """Empty if all is well."""


def data_folder(folder: Path) -> Finding:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as trial:
            trial.write(bytes(4096))
        free = shutil.disk_usage(folder).free
    except OSError as error:
        cause = "it is a file" if folder.is_file() else (error.strerror or str(error)).lower()
        return Finding(
            f"Nothing can be saved in {folder}: {cause}.", f"Make it a folder you can write. {ANOTHER_FOLDER}"
        )
    text = f"{folder} can be written, and has {free // MEGABYTE:,} MB free."
    return Finding(
        text, "" if free >= LEAST_FREE else f"Free {LEAST_FREE // MEGABYTE} MB on its disk. {ANOTHER_FOLDER}"
    )


def display() -> Finding:
    from mobile.display import why_no_window

    if reason := why_no_window():
        remedy = "Run the app on a desktop. `hexsight serve` needs no window: play from any phone's browser."
        return Finding(_sentence(reason), remedy)
    return Finding("The app's window opens.")


def camera(source: str) -> Finding:
    """`source` is as for `--camera`. Without one, the first webcam is tried."""
    try:
        with system_libraries():
            from vision.live.capture import webcams
    except BadInput as error:
        problem, _, remedy = str(error).partition(": ")
        return Finding(f"No picture can be read: {problem}.", _sentence(remedy))
    if source:
        return _picture_from(source, source)
    for number, name in webcams().items():
        return _picture_from(str(number), f"{name} (--camera {number})")
    return Finding("No webcam was found.", f"Plug one in, and {CAMERA_RIGHTS}. {PHOTOS_WILL_DO}")


def _picture_from(source: str, name: str) -> Finding:
    from vision.live.capture import WANTED
    from vision.live.folder import PhotoFolder
    from vision.live.sources import open_source

    try:
        with closing(open_source(source)) as opened:
            if isinstance(opened, PhotoFolder):
                return Finding(f"Photos that are added to {name} will be read.")
            frame, status = opened.next(PICTURE_SECONDS), opened.status.removesuffix(": retrying")
    except BadInput as error:
        return Finding(f"No picture comes from {error}.", "Give --camera another source.")
    if frame is None:
        webcam = f"If it is a webcam, close the other programs that use it, and {CAMERA_RIGHTS}."
        return Finding(f"No picture comes: {status}.", f"Check that it is on and connected. {webcam}")
    height, width = frame.picture.shape[:2]
    closer = f"Counters are read well from {WANTED[0]} × {WANTED[1]}: use a finer camera, or show it less of the map."
    return Finding(f"{name} gives pictures of {width} × {height}.", closer * (max(width, height) < WANTED[0]))


def multicast(addresses: Sequence[str]) -> Finding:
    """Only this machine's end is tried: a firewall or the Wi-Fi may still keep the packets from other devices."""
    if deaf := [address for address in addresses if not _hears_itself(address)]:
        remedy = f"Switch off any VPN, let UDP port 5353 through the firewall, or pick another --bind. {QR_WILL_DO}"
        return Finding(f"An announcement on {', '.join(deaf)} is not heard.", remedy)
    if all(address.startswith("127.") for address in addresses):
        remedy = "Join the table's Wi-Fi or a phone's hotspot. If you give --bind, give your address there."
        return Finding(f"It works, but no other device can reach {addresses[0]}.", remedy)
    return Finding(f"An announcement on {', '.join(addresses)} is heard on this machine.")


def _hears_itself(address: str) -> bool:
    from zeroconf import Error, IPVersion, ServiceInfo, Zeroconf

    label = secrets.token_hex(6)
    name = f"{label}.{TRIAL_SERVICE}"
    info = ServiceInfo(TRIAL_SERVICE, name, port=9, server=f"{label}.local.", parsed_addresses=[address])
    try:
        with (
            Zeroconf([address], ip_version=IPVersion.V4Only) as speaker,
            Zeroconf([address], ip_version=IPVersion.V4Only) as listener,
        ):
            speaker.register_service(info, cooperating_responders=True)
            return listener.get_service_info(TRIAL_SERVICE, name, HEARING_MILLISECONDS) is not None
    except (OSError, Error):
        return False


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
