"""Exporting a copy, and importing another's. A file lies among the drafts until its conflicts are decided."""

from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from assistant.engine.forms import Filling, Picked
from assistant.errors import BadInput, reading
from assistant.files.copies import Copy
from assistant.files.writing import replace_files
from calibration.sharing.comparing import BOTH, MAP, MINE, THEIRS, Conflict, Plan, compare
from calibration.sharing.merging import CHOSEN, conflict_text, merge, summary
from calibration.sharing.shared_file import SUFFIX, export, read_shared
from calibration.sharing.wording import GROUPS
from hexsight.teaching.bench import Bench
from hexsight.teaching.page import Page
from hexsight.teaching.undoing import stamps_in
from protocol.codec import content_hash
from protocol.messages import Download
from protocol.prompts import Action, Form, Note, Option, Prompt
from protocol.views import Entry, Section

INTRODUCTION = (
    "Save your copy as one file for others who own the game, or import theirs. "
    "The pictures show the publisher's artwork, so you can leave them out."
)
MAP_CHOICES = {
    BOTH: "The same numbers mean the same hexes: merge them",
    MINE: "Keep my map, and take none of their hexes",
    THEIRS: "Take their map, and drop my hexes and my calibration",
}
WAITING = f"waiting{SUFFIX}"
MOST_LISTED = 60


@dataclass(frozen=True)
class Draft:
    name: str = ""
    """Of the file that waits."""
    choices: dict[str, str] = field(default_factory=dict)


class SharingPage(Page):
    id, title = "sharing", "Sharing"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._folder = bench.copy.drafts / self.id
        self._planned: tuple[object, Plan] | None = None
        self._exported = ""

    def standing(self) -> str:
        return f"{name} waits for you" if (name := self._draft.name) else "save your copy, or import a friend's"

    def prompt(self, draft: Action) -> Prompt:
        if not (name := self._draft.name):
            upload = Filling(None, draft, "read", "Import a copy")
            upload.upload("file", f"Import a friend's copy ({SUFFIX})", "file")
            saving = Form("export", "Save my copy, with its pictures"), Form("export-bare", "Save it without pictures")
            return Prompt(self.title, INTRODUCTION, (upload.form(), *saving))
        discard = Form("discard", "Discard the file")
        try:
            plan = self._plan
        except BadInput as error:
            return Prompt(name, forms=(*self._afresh(), discard), notes=(Note("", str(error)),))
        forms = self._deciding(draft, plan) if plan.open else [Form("merge", "Merge it into my copy")]
        notes = tuple(Note("", line) for line in summary(plan))
        return Prompt(name, "Nothing changes until you merge it.", (*forms, *self._afresh(), discard), notes)

    def sections(self) -> tuple[Section, ...]:
        if not self._draft.name:
            return ()
        plan = self._plan
        groups = {title: [each for each in plan.conflicts if each.group == group] for group, title in GROUPS.items()}
        return tuple(Section(title, _entries(plan, conflicts)) for title, conflicts in groups.items() if conflicts)

    def on_export(self, picks: Picked) -> Download:
        return self._export(with_pictures=True)

    def on_export_bare(self, picks: Picked) -> Download:
        return self._export(with_pictures=False)

    def on_read(self, picks: Picked) -> None:
        name = picks.all("file")[-1]
        job = partial(_vet, self.bench.upload(picks.one("file")), name, self.bench.copy)
        self.bench.start("Reading the file", job, lambda files: self._keep(Draft(name), files))

    def on_decide(self, picks: Picked) -> None:
        self._choose({conflict: picks.one(conflict) for conflict in picks.values})

    def on_decide_many(self, picks: Picked) -> None:
        group, choice = picks.one("group"), picks.one("choice")
        self._choose({conflict.id: choice for conflict in self._plan.open if group in (conflict.group, "all")})

    def on_afresh(self, picks: Picked) -> None:
        self.bench.keep_draft(self.id, Draft(self._draft.name))

    def on_merge(self, picks: Picked) -> None:
        """Here and not in a job, which Stop could end half way."""
        merge(plan := self._plan)
        self._keep(Draft(), {})
        self.bench.say("Merged. Undo takes it back.", *summary(plan))

    def on_discard(self, picks: Picked) -> None:
        self._keep(Draft(), {})

    @property
    def _draft(self) -> Draft:
        return self.bench.draft(self.id, Draft())

    @property
    def _plan(self) -> Plan:
        """Made anew after any change to the copy, so that what a game has learned meanwhile is not merged over."""
        copy, draft = self.bench.copy, self._draft
        stamps = stamps_in(copy.folder)
        if self._planned is None or self._planned[0] != stamps:
            with reading(draft.name):
                shared = read_shared(self._folder / WAITING, copy.home, copy.game)
            self._planned = stamps, compare(shared, copy.home, draft.choices)
        return self._planned[1]

    def _deciding(self, draft: Action, plan: Plan) -> list[Form]:
        """A map comes first and alone, since it decides which other conflicts there are."""
        conflict = min(plan.open, key=lambda conflict: conflict.group != MAP)
        one = Filling(None, draft, "decide", "Decide one at a time")
        if conflict.group == MAP:
            one.choose(conflict.id, conflict.title, {each: MAP_CHOICES[each] for each in conflict.choices})
            return [one.form()]
        mine, theirs = [self._thumbnail(face.content) for face in plan.pictures.get(conflict.id, ())] or ("", "")
        options = (
            Option(MINE, "Keep mine" + f": {conflict.mine}" * (not mine), picture=mine),
            Option(THEIRS, "Take theirs" + f": {conflict.theirs}" * (not theirs), picture=theirs),
        )
        one.pick(conflict.id, conflict.title, options)
        many = Filling(None, draft, "decide-many", f"Decide several of the {len(plan.open)} at once")
        groups = {conflict.group: GROUPS[conflict.group] for conflict in plan.open}
        many.choose("group", "Which", {"all": "All that are left"} | groups, "all")
        many.choose("choice", "Whose", {MINE: "Keep mine", THEIRS: "Take theirs"})
        return [one.form(), *[many.form()] * (len(plan.open) > 1)]

    def _afresh(self) -> list[Form]:
        return [Form("afresh", "Decide afresh")] * bool(self._draft.choices)

    def _thumbnail(self, content: bytes) -> str:
        with reading(file := self._folder / _thumbnail_name(content)):
            return self.bench.keep(file.read_bytes()) if file.exists() else ""

    def _choose(self, choices: dict[str, str]) -> None:
        draft = self._draft
        self.bench.keep_draft(self.id, replace(draft, choices=draft.choices | choices))

    def _keep(self, draft: Draft, files: dict[str, bytes]) -> None:
        with reading(self._folder):
            old: dict[Path, bytes | None] = dict.fromkeys(self._folder.glob("*"))
            replace_files(old | {self._folder / name: content for name, content in files.items()})
        self.bench.keep_draft(self.id, draft)

    def _export(self, with_pictures: bool) -> Download:
        copy = self.bench.copy
        content = export(copy.game, copy.home, with_pictures)
        self.bench.files.pop(self._exported, None)
        self._exported = self.bench.keep(content, "application/zip")
        return Download(f"{copy.game.id}{'' if with_pictures else '-no-pictures'}{SUFFIX}", f"/files/{self._exported}")


def _entries(plan: Plan, conflicts: list[Conflict]) -> tuple[Entry, ...]:
    """Those that are still open come first, so a long list is seen whole as it is decided."""
    shown = sorted(conflicts, key=lambda conflict: bool(plan.choice(conflict)))[:MOST_LISTED]
    chosen = [(conflict, CHOSEN.get(plan.choice(conflict), "")) for conflict in shown]
    entries = [Entry(conflict_text(conflict), state, tone="info" if state else "warn") for conflict, state in chosen]
    return *entries, *[Entry(f"And {len(conflicts) - len(shown)} more.")] * (len(conflicts) > len(shown))


def _thumbnail_name(content: bytes) -> str:
    return f"{content_hash(content)}.jpg"


def _vet(upload: Path, name: str, copy: Copy) -> dict[str, bytes]:
    """The files to keep among the drafts: the upload, and a small picture of each face that is in conflict."""
    from calibration.sharing.pictures import check_pictures, thumbnail

    with reading(name):
        shared = read_shared(content := upload.read_bytes(), copy.home, copy.game)
        check_pictures(shared.holdings)
        faces = [face for pair in compare(shared, copy.home, {}).pictures.values() for face in pair]
    return {WAITING: content} | {_thumbnail_name(face.content): thumbnail(face) for face in faces}
