"""A page that asks for every kind of field and keeps what it is sent, on a real host in a thread of the test's."""

import asyncio
import io
import queue
import threading
from contextlib import contextmanager

from PIL import Image

from assistant.engine.forms import Filling
from hexsight.host.hosting import hosting
from hexsight.teaching.page import Page, Scene
from protocol.codec import dumps
from protocol.drawing import BoardDrawing, Drawing, Line, Text, Tile
from protocol.messages import Download
from protocol.prompts import Form, Option, Progress, Prompt
from protocol.views import Artwork, Entry, Section

WIDTH, HEIGHT = 40, 30
COLOURS = {"forest": "#2f7d32", "river": "#2a6fdb", "sand": "#f3e3a0"}


def jpeg(colour, size=(400, 300)):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "JPEG")
    return file.getvalue()


class Easel(Page):
    id, title = "easel", "Easel"

    def __init__(self, bench):
        super().__init__(bench)
        self.photo, self.brush, self.strokes, self.heard = "", "forest", [], []
        self.focus = ()

    def standing(self):
        return "blank"

    def prompt(self, draft):
        photo, paint, name, face, text, file = (
            Filling(None, draft, label.split()[0].lower(), label)
            for label in ("Photo again", "Paint", "Name a point", "Face", "Text", "File")
        )
        photo.upload("photo", "A photo of the map", "photo")
        if not self.photo:
            return Prompt(self.title, "Photograph the map from above.", (photo.form(),))
        paint.pick("brush", "Brush", [Option(n, n.title(), colour=c) for n, c in COLOURS.items()], self.brush)
        paint.stroke("stroke", "Paint on the map", 20)
        name.stroke("at", "Tap the point", 1)
        name.text("name", "Its name")
        faces = [Option(n, n.title(), picture=self.bench.keep(jpeg(c, (64, 64)))) for n, c in COLOURS.items()]
        face.pick("face", "Which face?", faces)
        text.lines("text", "Some lines")
        file.upload("file", "Any file", "file")
        forms = paint.form(), name.form("Name it"), face.form(), text.form("Enter"), photo.form(), file.form()
        return Prompt(self.title, "Paint.", (*forms, Form("export", "Export"), Form("wait", "Wait")))

    def scene(self):
        if not self.photo:
            return Scene()
        board = self.bench.keep(dumps(BoardDrawing(Drawing(WIDTH, HEIGHT, ()))).encode(), "application/json")
        lines = tuple(Line(tuple(points), COLOURS[brush], 0.4) for brush, points in self.strokes)
        tracing = {"lines": lines, "title": (Text((20, 2), "Title", 2, "#000000"),)}
        return Scene(board, Artwork((Tile(self.photo, (0, 0), WIDTH, HEIGHT),)), tracing, self.focus)

    def sections(self):
        return (Section("So far", (Entry("Strokes", f"{len(self.strokes)} drawn"),)),)

    def on_photo(self, picks):
        self.photo = self.bench.keep(self.bench.upload(picks.one("photo")).read_bytes())

    def on_paint(self, picks):
        self.brush = picks.one("brush")
        self.strokes.append((self.brush, picks.points("stroke")))

    def on_name(self, picks):
        self.heard.append((picks.one("name"), *picks.points("at")))
        self.focus = (8, 8), (12, 12)

    def on_face(self, picks):
        self.heard.append(picks.one("face"))

    def on_text(self, picks):
        self.heard.append(picks.one("text"))

    def on_file(self, picks):
        self.heard.append((picks.all("file")[1], self.bench.upload(picks.one("file")).read_bytes()))

    def on_export(self, picks):
        return Download("easel.txt", f"/files/{self.bench.keep(b'strokes', 'text/plain')}")

    def on_wait(self, picks):
        self.bench.progress = Progress("Drying", 0.4)


@contextmanager
def hosted_here(home):
    """Gives the `Hosted`, whose rooms a test can look into."""
    started = queue.Queue()

    async def serve():
        async with hosting([], home, "127.0.0.1", 0, name=home.name) as hosted:
            stop = asyncio.Event()
            started.put((hosted, asyncio.get_running_loop(), stop))
            await stop.wait()

    thread = threading.Thread(target=asyncio.run, args=(serve(),), daemon=True)
    thread.start()
    hosted, loop, stop = started.get(timeout=60)
    try:
        yield hosted
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
