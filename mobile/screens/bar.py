"""The bar above the table: where the game stands, and the buttons that are always at hand."""

from kivy.properties import BooleanProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from mobile import theme
from mobile.guide import is_guided
from mobile.panels.records import turn_words
from protocol.views import View


class Bar(BoxLayout):
    narrow = BooleanProperty(False)
    phase = StringProperty()
    standing = StringProperty()
    camera = StringProperty()
    seat_colour = ObjectProperty(theme.CLEAR)
    verbs = ObjectProperty(())
    """Of the tools that can be used now."""
    seated = BooleanProperty(False)
    open_menu = ObjectProperty()
    open_camera = ObjectProperty(None, allownone=True)
    use = ObjectProperty()

    def show(self, view: View, *, online: bool) -> None:
        record = view.record
        seat = next((seat for seat in view.seats if seat.id == view.seat), None)
        guided = is_guided(view)
        self.phase, self.seated = view.prompt.title if guided else record.phase or view.title, bool(seat) or guided
        facts = [turn_words(record.turn, 0 if self.narrow else record.turns)] * bool(record.turn)
        facts += [f"You are {seat.name}" if seat else "You are watching"] * bool(view.seats)
        facts += [view.title] * ((guided or not self.narrow) and view.title != self.phase)
        # The map has a badge of its own for this.
        self.standing = " · ".join(facts) if online or view.board else "Offline · reconnecting"
        self.camera = view.camera and f"Camera: {view.camera}"
        self.seat_colour = theme.rgba(seat.colour) if seat else theme.CONTROL
        self.verbs = tuple(form.verb for form in view.tools if form.ready)
