"""The tool with which a device picks the camera for a game.

A device is trusted less than the host's own command line. It may pick a webcam that the host has found, whatever
`--camera` named, or a stream on the local network: never a file, nor a service that only the host can reach.
"""

import time
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

from assistant.engine.forms import Filling, vetted
from hexsight.host.access.door import Device
from hexsight.host.apart import Errands
from hexsight.host.camera.process import Camera
from protocol.prompts import Action, Form, Note

PICK = "pick-camera"
NONE, STREAM, AS_STARTED = "none", "stream", "as-started"
FRESH_SECONDS = 10
LOCAL_NETWORKS = tuple(map(ip_network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")))
EXAMPLE = "Give the address that the phone's camera app shows, like http://192.168.1.20:8080/video."
NOT_LOCAL = "That address is not on the local network. For such a camera, start the host with --camera."


class CameraPicker:
    def __init__(self, camera: Camera, errands: Errands) -> None:
        self._camera, self._errands = camera, errands
        self._as_started = ""
        self._webcams: dict[str, str] | None = None
        self._looking, self._found_at = False, 0.0

    def start_with(self, table_id: str, source: str) -> None:
        """For the host's own command line, which may name anything."""
        self._as_started = source
        self._camera.watch(table_id, source)

    def form(self, table_id: str, device: Device, draft: Action) -> Form:
        """Webcams are looked for only once the form has been opened. The view changes when they have been."""
        if draft.verb == PICK:
            self._look()
        choices = {NONE: "None", **(self._webcams or {}), STREAM: "A phone's stream"}
        choices |= {AS_STARTED: "The one given to --camera"} if self._as_started else {}
        filling, mistakes = Filling(None, draft, PICK, "Pick the camera"), []
        if filling.choose("source", "Watch the map through", choices, self._in_use(table_id)) == STREAM:
            address = filling.text("address", "Its address").strip()
            mistakes = [Note("", mistake)] if address and (mistake := stream_mistake(address, device)) else []
        return filling.form("Use it", ready=not mistakes, notes=mistakes, hints=self._hints(table_id))

    def pick(self, table_id: str, device: Device, action: Action) -> None:
        picks = vetted([self.form(table_id, device, action)], action)
        choice = picks.one("source")
        if choice == NONE:
            self._camera.unwatch(table_id)
        else:
            sources = {STREAM: picks.one("address").strip(), AS_STARTED: self._as_started}
            self._camera.watch(table_id, sources.get(choice, choice))

    def _in_use(self, table_id: str) -> str:
        """A stream's address is not shown again, since it may hold a password."""
        watch = self._camera.watching
        if not watch or watch.table != table_id:
            return NONE
        return AS_STARTED if watch.source == self._as_started else STREAM if "://" in watch.source else watch.source

    def _hints(self, table_id: str) -> list[Note]:
        hints, watch = [], self._camera.watching
        if not self._webcams:
            hints.append("Looking for the host's webcams…" if self._webcams is None else "The host has no webcam.")
        if watch and watch.table != table_id:
            hints.append(f"The host watches one game at a time, so this takes the camera from {watch.table}.")
        return [Note("", hint) for hint in hints]

    def _look(self) -> None:
        def take(webcams: dict[str, str]) -> None:
            self._webcams, self._looking, self._found_at = webcams, False, time.monotonic()

        if not self._looking and (self._webcams is None or time.monotonic() - self._found_at > FRESH_SECONDS):
            self._looking = True
            self._errands.run(_find_webcams, take, "Webcams could not be listed", dict[str, str]())


def stream_mistake(address: str, device: Device) -> str:
    """Why a device may not have the host open this, if so. A name could lead anywhere, so it takes numbers alone."""
    try:
        url = urlsplit(address)
        target = ip_address(url.hostname or "")
        if url.scheme not in ("http", "https") or url.port == 0:
            return EXAMPLE
    except ValueError:
        return EXAMPLE
    return "" if str(target) == device.address or any(target in network for network in LOCAL_NETWORKS) else NOT_LOCAL


def _find_webcams() -> dict[str, str]:
    from vision.live.capture import webcams

    return {str(number): f"{name} ({number})" for number, name in webcams().items()}
