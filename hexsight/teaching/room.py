"""The room in which one copy is taught. It speaks as a table does, and shows every device the same page."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from assistant.engine.forms import form_for, vetted
from assistant.errors import BadInput
from hexsight.host.access.door import Device
from hexsight.teaching.bench import Bench
from hexsight.teaching.page import Page, Scene
from protocol.messages import Act, Download, Preview, Reply, Sit
from protocol.prompts import Action, Form, Note, Prompt
from protocol.views import OPEN, STEPS, Section, View

STOP, UNDO, GO_ON = "stop", "undo", "go-on"
INTRODUCTION = (
    "Take the steps in any order, or skip any: a game asks for what it lacks. Each keeps your work as you go."
)
REMEMBERED_ACTIONS = 200


class CopyRoom:
    def __init__(self, bench: Bench, pages: Sequence[type[Page]]) -> None:
        self.bench, self._pages = bench, {page.id: page(bench) for page in pages}
        self._page: Page | None = None
        self._revision = 0
        self._done: deque[Reply] = deque(maxlen=REMEMBERED_ACTIONS)

    def is_onlooker(self, device: Device) -> bool:
        return False

    def view(self, device: Device) -> View:
        scene, sections = self._shown()
        return View(
            self._revision,
            f"Your copy of {self.bench.copy.game.title}",
            scene.board,
            self._prompt(Action("")),
            tools=self._tools(),
            artwork=scene.artwork,
            sections=sections,
            tracing=scene.tracing,
            focus=scene.focus,
        )

    def file(self, device: Device, wanted: str) -> tuple[bytes, str] | None:
        picture = self.bench.artworks.picture(wanted)
        return (picture, "image/jpeg") if picture else self.bench.files.get(wanted)

    def answer(self, device: Device, message: Sit | Preview | Act) -> Reply:
        if isinstance(message, Preview):
            return Reply(message.id, form_for(self._forms(message.action), message.action))
        if isinstance(message, Sit):
            return Reply(message.id)
        if not (reply := next((done for done in self._done if done.id == message.id), None)):
            self._done.append(reply := Reply(message.id, download=self._act(message.action)))
        return reply

    def take_photo(self, content: bytes) -> None:
        """From a phone that shows no page: it answers the first form that wants nothing but a photo."""
        for form in self._prompt(Action("")).forms:
            wanted = [field for field in form.fields if not (field.value or field.optional)]
            if [field.kind for field in wanted] == ["photo"]:
                self._act(Action(form.verb, {wanted[0].name: (self.bench.receive(content), "the photo")}))
                return
        raise BadInput("the step that is open on the tablet wants no photo")

    def _act(self, action: Action) -> Download | None:
        bench, picks, download = self.bench, vetted(self._forms(action), action), None
        self._revision += 1
        bench.say()
        if action.verb == STOP:
            bench.stop()
        elif action.verb == UNDO:
            bench.undoing.undo()
            return None
        elif action.verb == GO_ON and self._page:
            self._open(self._page.leads_to())
        elif action.verb == STEPS or action.verb.startswith(OPEN):
            self._open(action.verb.removeprefix(OPEN))
        else:
            bench.undoing.begin()
            download = getattr(self._page, f"on_{action.verb.replace('-', '_')}")(picks)
        if not bench.progress:
            bench.undoing.end()
        return download

    def _open(self, page_id: str) -> None:
        self.bench.undoing.begin()
        self._page = self._pages.get(page_id)
        if self._page:
            self._page.opened()

    def _forms(self, draft: Action) -> tuple[Form, ...]:
        return *self._prompt(draft).forms, *self._tools()

    def _tools(self) -> tuple[Form, ...]:
        return (Form(UNDO, "Undo", ready=bool(self.bench.undoing) and not self.bench.progress),)

    def _prompt(self, draft: Action) -> Prompt:
        page, bench = self._page, self.bench
        if page and bench.progress:
            return Prompt(page.title, forms=(Form(STOP, "Stop"),), progress=bench.progress)
        try:
            prompt = page.prompt(draft) if page else self._steps()
            onward = self._pages.get(page.leads_to()) if page else None
        except BadInput as error:  # such as a slip in a file that the owner has edited
            prompt, onward = Prompt(page.title if page else "Your copy", notes=(Note("", str(error)),)), None
        forms = *prompt.forms, *self._ways_on()
        if onward:  # an app lights the first form
            forms = Form(GO_ON, f"Next: {onward.title}"), *prompt.forms, forms[-1]
        return replace(prompt, forms=forms, notes=(*bench.news, *prompt.notes))

    def _steps(self) -> Prompt:
        forms = tuple(Form(OPEN + page.id, f"{page.title}: {page.standing()}") for page in self._pages.values())
        return Prompt(self.bench.copy.game.title_of(self.bench.copy.scenario), INTRODUCTION, forms)

    def _ways_on(self) -> list[Form]:
        if self._page is None:
            return []
        pages = list(self._pages.values())
        onward = [Form(OPEN + page.id, f"Next: {page.title}") for page in pages[pages.index(self._page) + 1 :][:1]]
        return [*onward, Form(STEPS, "All steps")]

    def _shown(self) -> tuple[Scene, tuple[Section, ...]]:
        try:
            return (self._page.scene(), self._page.sections()) if self._page else (Scene(), ())
        except BadInput:  # the prompt says why
            return Scene(), ()
