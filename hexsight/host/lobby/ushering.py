"""The lobby's forms for the `Usher`. Only a device on the host's own machine is offered them."""

from assistant.engine.forms import Filling, Picked
from hexsight.host.access.door import Device
from hexsight.host.access.usher import Usher
from protocol.prompts import Action, Form, Note

REVOKE, NEW_CODE, FREE = "revoke", "new-code", "free-seat"
STAY = "stay"
VERBS = (REVOKE, NEW_CODE, FREE)


def forms(usher: Usher, device: Device, draft: Action) -> tuple[Form, ...]:
    """Devices come and go without a new view, so they are listed only once a form is opened."""
    if not device.is_at_host:
        return ()
    return _freeing(usher, draft), _revoking(usher, device, draft), _changing(draft)


def act(usher: Usher, asking: Device, verb: str, picks: Picked) -> None:
    if verb == REVOKE:
        usher.revoke([device for device in usher.devices() if device.id == picks.one("device")])
    elif verb == FREE:
        usher.free([_deserted(usher)[picks.one("seat")]])
    else:
        usher.revoke([device for device in usher.devices() if device != asking and picks.one("others") == REVOKE])


def _changing(draft: Action) -> Form:
    filling = Filling(None, draft, NEW_CODE, "Change the join code")
    filling.choose("others", "Other devices that have joined", {STAY: "Stay in", REVOKE: "Are all revoked"}, STAY)
    return filling.form("Change it")


def _revoking(usher: Usher, asking: Device, draft: Action) -> Form:
    filling, devices = Filling(None, draft, REVOKE, "Revoke a device"), usher.devices() if draft.verb == REVOKE else {}
    others = {device.id: label for device, label in reversed(devices.items()) if device != asking}
    filling.choose("device", "Device", others)
    hint = "It is put out and loses its seats, and the join code changes." if others else "No other device has joined."
    return filling.form("Revoke it", hints=[Note("", hint)])


def _freeing(usher: Usher, draft: Action) -> Form:
    filling, seats = Filling(None, draft, FREE, "Free a seat"), _deserted(usher) if draft.verb == FREE else {}
    filling.choose("seat", "Seat", {key: usher.seat_label(*seat) for key, seat in seats.items()})
    hint = "Whoever takes it sees that side's secrets." if seats else "No seat is held by a device that is away."
    return filling.form("Free it", hints=[Note("", hint)])


def _deserted(usher: Usher) -> dict[str, tuple[str, str]]:
    return {"/".join(seat): seat for seat in usher.deserted_seats()}
