"""The vision process: it owns the camera, reads pictures, and works out what to propose."""

import math
import multiprocessing
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.queues import Queue
from queue import Empty

from assistant.engine.position import Position
from assistant.engine.rules import rules_for
from assistant.errors import BadInput
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.setting import Setting
from calibration.pictures import Picture, decode_picture, encode_picture, shrunk
from hexsight.host.camera.orders import (
    Forget,
    Leave,
    Order,
    Peek,
    Photo,
    Proposed,
    Read,
    Report,
    Settle,
    Situation,
    Status,
    Unwatch,
    Watch,
)
from vision.live.frames import Frame
from vision.live.sources import Source, open_source
from vision.live.watcher import Watcher
from vision.post import Post

IDLE_SECONDS = 1.0
FRAME_SECONDS = 0.05
PEEK_PIXELS = 960


@dataclass
class Watching:
    table: str
    source: Source
    watchers: list[Watcher]
    """One for each sheet or part of the map."""
    reported: str = ""
    seeing_until: float = 0
    """When the watcher's word about the last frame goes out of date."""
    newest: Picture | None = None

    @property
    def watcher(self) -> Watcher:
        """The one whose word counts: it is no fault that a camera shows only some sheets."""
        return max(self.watchers, key=lambda watcher: watcher.sees_map)

    @property
    def status(self) -> str:
        seeing = self.watcher.status if time.monotonic() < self.seeing_until else ""
        return "; ".join(dict.fromkeys(filter(None, (self.source.status, seeing))))


class Lookout:
    def __init__(self, orders: "Queue[Order]", report: Callable[[Report], None]) -> None:
        self._orders, self._report = orders, report
        self._posts: dict[str, Post] = {}
        self._outdated: set[str] = set()
        self._watching: Watching | None = None

    def run(self) -> None:
        host = multiprocessing.parent_process()
        while host and host.is_alive():
            for order in self._arrived():
                self._obey(order)
            while self._outdated:  # once, however many actions came in meanwhile
                self._propose(self._outdated.pop(), new_picture=False)
            if self._watching:
                self._look(self._watching)

    def _arrived(self) -> Iterator[Order]:
        with suppress(Empty):
            yield self._orders.get(timeout=0 if self._watching else IDLE_SECONDS)
            while True:
                yield self._orders.get_nowait()

    def _obey(self, order: Order) -> None:
        match order:
            case Situation():
                self._take_in(order)
            case Photo():
                self._read(order)
            case Peek():
                self._peek(order)
            case Watch():
                self._watch(order)
            case Settle():
                self._settle(order)
            case Forget():
                self._posts[order.table].tracker.forget()
            case Unwatch():
                self._unwatch(order.table)
            case Leave():
                del self._posts[order.table]
                self._outdated.discard(order.table)
        if not isinstance(order, Photo | Peek | Settle | Leave):
            self._outdated.add(order.table)

    def _take_in(self, situation: Situation) -> None:
        game, scenario = find_scenario(situation.scenario)
        post = self._posts.get(situation.table)
        is_known = situation.facts is None
        setting = post.position.known if post and is_known else Setting(game, scenario, situation.facts or {})
        position = Position(rules_for(game, scenario), setting, situation.state)
        if not post:
            post = self._posts[situation.table] = Post(position, Copy(game, scenario, situation.home))
        post.position, post.corrects = position, situation.corrects

    def _read(self, photo: Photo) -> None:
        post = self._posts[photo.table]
        try:
            picture = decode_picture(photo.data)
            post.read(picture)
        except BadInput as error:
            self._report(Read(photo.ticket, str(error)))
            return
        self._propose(photo.table, new_picture=True)
        self._report(Read(photo.ticket))
        post.equipment.learn(picture)

    def _settle(self, order: Settle) -> None:
        try:
            self._posts[order.table].tracker.settle(order.doubt, order.answer)
        except BadInput as error:
            self._report(Status(order.table, f"that face could not be kept: {error}"))
        self._propose(order.table, new_picture=True)  # the answer may be all that an open prompt was waiting for

    def _peek(self, peek: Peek) -> None:
        picture = self._watching.newest if self._watching and self._watching.table == peek.table else None
        if picture is None:
            self._report(Read(peek.ticket, "the camera has sent no picture yet"))
        else:
            self._report(Read(peek.ticket, picture=encode_picture(shrunk(picture, PEEK_PIXELS / max(picture.shape)))))

    def _watch(self, order: Watch) -> None:
        try:
            watchers = list(map(Watcher, self._posts[order.table].scanners()))
            self._watching = Watching(order.table, open_source(order.source), watchers)
        except BadInput as error:
            self._report(Status(order.table, str(error)))

    def _unwatch(self, table: str) -> None:
        if watching := self._watching:
            self._watching = None
            watching.source.close()
            self._posts[table].tracker.forget()
        self._report(Status(table, ""))

    def _look(self, watching: Watching) -> None:
        if frame := watching.source.next(FRAME_SECONDS):
            watching.newest = frame.picture
            watching.seeing_until = math.inf if frame.photo else time.monotonic() + IDLE_SECONDS
            try:
                self._see(watching, frame)
            except BadInput as error:
                watching.watcher.status = str(error)
        if watching.status != watching.reported:
            watching.reported = watching.status
            self._report(Status(watching.table, watching.reported))

    def _see(self, watching: Watching, frame: Frame) -> None:
        post = self._posts[watching.table]
        if (scanners := post.scanners()) != [watcher.scanner for watcher in watching.watchers]:
            watching.watchers = list(map(Watcher, scanners))  # a face has been learned, for one
        if scans := {watcher.scanner: scan for watcher in watching.watchers if (scan := watcher.see(frame))}:
            post.see(frame.picture, scans, live=not frame.photo)
            self._propose(watching.table, new_picture=True)
            post.equipment.learn(frame.picture)

    def _propose(self, table: str, new_picture: bool) -> None:
        post = self._posts[table]
        self._outdated.discard(table)
        self._report(Proposed(table, post.propose(), new_picture))
