"""The tool with which a player puts right a face that the camera has learned wrongly."""

from collections.abc import Callable, Iterable, Mapping

from assistant.engine.forms import Filling, vetted
from assistant.match import Match
from calibration.face_names import face_names
from calibration.looks import correct_look, face_of, look_files
from protocol.prompts import Action, Form, Option

RELABEL = "relabel-face"
NOTHING = "nothing"


def relabel_form(match: Match, draft: Action, pictures: Callable[[Iterable[str]], Mapping[str, str]]) -> Form:
    """Listing the faces would put them all in each view, so that waits until the form is opened."""
    filling = Filling(None, draft, RELABEL, "Correct a learned face")
    looks, names = (look_files(match.copy.faces), face_names(match.position)) if draft.verb == RELABEL else ({}, {})
    hashes = pictures(looks)
    options = (Option(look, names.get(face_of(look), look), picture=hashes.get(look, "")) for look in looks)
    if look := filling.pick("look", "Which picture is wrong?", options):
        others = {face: name for face, name in names.items() if face != face_of(look)}
        filling.choose("face", "It really shows", {NOTHING: "Nothing: forget it", **others})
    return filling.form("Correct")


def relabel(match: Match, action: Action) -> None:
    picks = vetted([relabel_form(match, action, lambda looks: {})], action)
    face = picks.one("face")
    correct_look(match.copy.faces, picks.one("look"), None if face == NOTHING else face)
