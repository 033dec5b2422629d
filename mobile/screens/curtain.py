"""The hand-over screen, which hides the table while a shared device changes hands."""

from kivy.input import MotionEvent
from kivy.properties import ObjectProperty, StringProperty

from mobile.panels.dice import side_name
from mobile.screens.sheets import Overlay
from protocol.views import View


def keeper(view: View) -> str:
    """The one seat that may look at a shared device now, or "" if all may."""
    shared = sum(seat.mine for seat in view.seats) > 1
    return view.seat if shared and view.prompt.secret and view.prompt.forms else ""


class Curtain(Overlay):
    """Only its button lifts it."""

    text = StringProperty()
    answer = StringProperty()
    lift = ObjectProperty()

    def ask(self, view: View) -> None:
        if name := side_name(view, keeper(view)):
            self.title, self.answer = f"Hand the device to {name}", f"I am {name}"
            self.text = "The next screen is secret. Everyone else looks away."
        else:
            self.title, self.answer = "Put the device back", "Carry on"
            self.text = "The secret part is over, and everyone may look again."

    def key(self, name: str) -> bool:
        if name == "spacebar":  # not Enter, which may just have sent the form before
            self.lift()
        return True

    def on_touch_down(self, touch: MotionEvent) -> bool:
        self.children[0].dispatch("on_touch_down", touch)
        return True
