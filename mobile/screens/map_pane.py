"""The map, with its caption and its buttons. A screen calls `attach` once, then `show` and `key`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from kivy.clock import Clock
from kivy.input import MotionEvent
from kivy.properties import BooleanProperty, ObjectProperty, StringProperty
from kivy.uix.floatlayout import FloatLayout

from mobile import theme
from mobile.board.finding import HEADINGS, nearest, step
from mobile.board.outlook import Outlook, outlooks
from mobile.board.overlays import Overlays
from mobile.board.textures import Textures
from mobile.drafts import Spot
from mobile.panels import map_parts, on_map
from mobile.player import Player
from mobile.screens.fetched import Fetched
from mobile.screens.map_popups import Fan, Finder, MapMenu, MapPopup
from mobile.strokes import as_points
from mobile.tasks import Tasks
from protocol.client import Host
from protocol.codec import loads
from protocol.drawing import BoardDrawing, Point
from protocol.prompts import Field, Mark
from protocol.views import View


class MapPane(FloatLayout):
    action = ObjectProperty()
    """Called with the `Spot` that a player has tapped."""
    message = StringProperty()
    """Shown in place of the caption."""
    camera = StringProperty()
    online = BooleanProperty(True)
    caption = StringProperty()
    popup = ObjectProperty(None, allownone=True)
    cursor = StringProperty()
    """A hex that has been found, held or stepped to. It is named, and the keyboard acts on it."""
    hexed = BooleanProperty(False)
    """Whether the board has hexes. It may be only a photo."""

    def attach(self, host: Host, tasks: Tasks) -> None:
        """Where drawings and pictures come from, and who waits for them."""
        self._render_soon = Clock.create_trigger(self._render, -1)
        self._boards = Fetched[BoardDrawing](host, _read_board, tasks, self._render_soon)
        self._textures = Textures(host, tasks, self._redraw)
        self.overlays = Overlays(tasks, self._redraw)
        self._tasks = tasks
        self._wet: list[list[Point]] = []
        """Strokes that the host has yet to answer."""
        self._focus: tuple[Point, ...] = ()
        self._revealed: list[str] = []
        self._drawn: View | None = None
        self._inspected: Spot | None = None
        self._travelling: tuple[str, ...] = ()
        self._subject: tuple[str, ...] = ()
        """The unit that was last tapped or picked, which overlays are shown for."""
        self.bind(cursor=self._redraw, popup=self._redraw, roomy=self._redraw)

    def show(self, view: View, player: Player | None = None, pointed: Sequence[Mark] | None = None) -> None:
        """`pointed` marks take the place of the player's own. With no player, a tap only names what is in a hex."""
        self._view, self._player, self._pointed = view, player, pointed
        if not self.ids.board.map:
            self._outlook = outlooks.get(view.title, Outlook())
        self._render()

    def key(self, name: str) -> bool:
        """Whether the key was used. Offer it "escape" too, which first closes whatever is open on the map."""
        if not self.ids.board.map:
            return False
        if not self.popup and self.ids.board.pen_key(name):
            return True
        if name == "escape":
            return self._escape()
        if self.popup and self.popup.key(name):
            return True
        commands: dict[str, Callable[[], None]] = {"m": self.open_menu, "t": self.turn}
        if self.hexed:
            commands |= {"c": self._start_cursor, "f": self.find}
        if self.cursor:
            commands |= {heading: partial(self._step, heading) for heading in HEADINGS}
            commands |= {"enter": partial(self._pick, self.cursor), "spacebar": partial(self.inspect, self.cursor)}
        if name in commands:
            commands[name]()
        return name in commands or bool(self.ids.board.key(name))

    def on_touch_down(self, touch: MotionEvent) -> bool:
        popup = self.popup
        taken = bool(super().on_touch_down(touch))
        if popup and self.ids.board.may_be_tap(touch):
            self.ids.board.claim_tap()  # it was meant to close the popup, and must not move a unit
            self.close()
        return taken

    def tap(self, label: str) -> None:
        self.cursor = ""
        self._pick(label)

    def draw(self, points: list[Point]) -> None:
        if self._player:
            self.cursor = ""
            self._player.draw(points)
            self._wet.append(points)
            self._tasks.start(self._dry(self._player, points))
            self._redraw()

    def inspect(self, label: str) -> None:
        """Name what is in a hex and fan it out, without picking any of it."""
        self.cursor, self._subject = label, on_map.spot_at(self._view, label).units[:1]
        self._fan_out(label)

    def find(self) -> None:
        self._toggle(Finder, labels=self.ids.board.map.centres, found=self._go_to)

    def open_menu(self) -> None:
        self._toggle(MapMenu)

    def turn(self) -> None:
        self.close()
        self._adopt(replace(self._outlook, quarters=(self._outlook.quarters + 1) % 4))

    def close(self) -> None:
        if self.popup:
            self.remove_widget(self.popup)
        self.popup = None

    async def _dry(self, player: Player, points: list[Point]) -> None:
        await player.settled()
        self._wet.remove(points)
        self._redraw()

    def _adopt(self, outlook: Outlook) -> None:
        self._outlook = outlooks[self._view.title] = outlook
        self._redraw()

    def _toggle(self, kind: type[MapPopup], **properties: object) -> None:
        was_open = isinstance(self.popup, kind)
        self.close()
        if not was_open:
            self.popup = kind(close=self.close, **properties)
            self.add_widget(self.popup)

    def _escape(self) -> bool:
        if self.popup:
            self.close()
            return True
        had_cursor, self.cursor, self._subject = bool(self.cursor), "", self._travelling
        self._redraw()
        return had_cursor

    def _pick(self, label: str) -> None:
        if self._player:
            spot = on_map.spot_at(self._view, label)
            self._subject = spot.units[:1]
            self.action(spot)
        else:
            self.inspect(label)

    def _pick_from_fan(self, unit: str) -> None:
        self._subject = (unit,)
        if self._player:
            self.action(Spot("", (unit,)))  # with its hex, it could be taken for somewhere to move to
        if not on_map.takes_several(self._player, unit):
            self.close()

    def _fan_out(self, label: str) -> None:
        self.close()
        if len(on_map.spot_at(self._view, label).units) > 1:
            self._toggle(Fan, hex=label)

    def _go_to(self, label: str) -> None:
        self.close()
        self.cursor = label
        self.ids.board.reveal([label], insist=True)

    def _start_cursor(self) -> None:
        board = self.ids.board
        self._go_to(nearest(board.map.centres, (board.viewport.x, board.viewport.y)))

    def _step(self, heading: str) -> None:
        self._go_to(step(self.ids.board.map.centres, self.cursor, HEADINGS[heading]))

    def _redraw(self, *_: object) -> None:
        if self.ids.board.map:
            self._render_soon()

    def _render(self, *_: object) -> None:
        view, player, board = self._view, self._player, self.ids.board
        if drawing := self._boards.get(view.board) if view.board else None:
            board.lay(drawing, self._outlook.quarters)
        if not board.map:
            return
        self.hexed = bool(board.map.centres)
        if self.cursor not in board.map.centres:
            self.cursor = ""
        self._follow_player()
        playing = player if self._pointed is None else None
        marks = on_map.marks(playing) if playing else list(self._pointed or ())
        fields = playing.draft.lit_fields if playing and playing.draft else []
        spot = self._inspected
        self.caption = on_map.describe(view, spot or (on_map.spot_at(view, self.cursor) if self.cursor else None))
        tiles, photos = self._textures.of(view.artwork, self._outlook if self.hexed else Outlook())
        board.sheet.cover(tiles)
        board.show(view, [*marks, Mark("hexes", (spot.hex,))] if spot else marks, fields, photos, self.cursor)
        self._render_strokes()
        if drawing:  # or the board that it is meant for has yet to come
            self._follow_focus()
        self._render_overlays()
        self._render_popup(fields, photos)
        self._reveal(on_map.subject(playing) if playing else on_map.marked_hexes(marks), insist=not playing)

    def _reveal(self, subject: list[str], *, insist: bool) -> None:
        """With no subject, the map follows counters that have jumped, as they do in catching up."""
        before, self._drawn = self._drawn, self._view
        wanted = subject if subject != self._revealed else []
        self._revealed = subject
        if not subject and before and before.counters is not self._view.counters:
            wanted = on_map.arrivals(before, self._view)
        if wanted:  # once the layout has sized the board
            Clock.schedule_once(lambda _: self.ids.board.reveal(wanted, insist=insist))

    def _follow_focus(self) -> None:
        if (focus := self._view.focus) != self._focus:
            self._focus = focus
            Clock.schedule_once(lambda _: self.ids.board.focus_on(focus))

    def _follow_player(self) -> None:
        spot = self._player.inspected if self._player else None
        if spot and spot.hex and spot is not self._inspected:
            self._fan_out(spot.hex)
        self._inspected = spot
        if (travelling := on_map.travelling(self._player)) != self._travelling:
            self._subject = self._travelling = travelling

    def _render_strokes(self) -> None:
        """A touch beside a popup only closes it."""
        board, draft = self.ids.board, self._player and self._player.draft
        held = [as_points(field.value) for field in draft.form.fields if field.kind == "stroke"] if draft else []
        most = draft.stroke.most if draft and draft.stroke and not self.popup else 0
        kept = [[*map(board.turning, points)] for points in (*held, *self._wet)]
        board.offer(most, (draft and draft.colour) or theme.MAP_PICKED, kept)

    def _render_overlays(self) -> None:
        view = self._view
        units = tuple(unit for unit in self._subject if unit in view.counters and view.counters[unit].hex)
        self.overlays.follow(view, self._player.connection if self._player else None, units)
        self.ids.board.overlay(view, self.overlays.shown)
        self.ids.legend.parts = tuple(map_parts.legend(view, self.overlays.shown, units, terse=not self.roomy))

    def _render_popup(self, fields: Sequence[Field], photos: dict[str, object]) -> None:
        board = self.ids.board
        if isinstance(self.popup, MapMenu):
            row = map_parts.menu_row
            buttons = [row("Find a hex", self.find, icon="lens")] * self.hexed
            buttons.append(row("Turn the map", self.turn, icon="turn"))
            self.popup.choices = (
                *(() if self.roomy and self.hexed else buttons),
                *(map_parts.artwork_rows(self._view.artwork, self._outlook, self._adopt) if self.hexed else ()),
                *(map_parts.overlay_rows(self._view, self.overlays) if self._player else ()),
            )
        elif isinstance(self.popup, Fan):
            units = on_map.spot_at(self._view, self.popup.hex).units
            if len(units) < 2 or self.popup.hex not in board.map.centres:
                self.close()
                return
            self.popup.choices = tuple(map_parts.fanned(self._view, units, fields, photos, self._pick_from_fan))
            self.popup.beside = board.on_screen(board.map.centres[self.popup.hex])
            self.popup.clearance = 0.65 * board.viewport.scale


def _read_board(content: bytes) -> BoardDrawing:
    return loads(content, BoardDrawing)
