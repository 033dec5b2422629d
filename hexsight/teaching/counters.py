"""Learning the counters' faces all at once, and the factors that the rulebook lacks."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from assistant.engine.forms import Picked
from assistant.errors import reading
from assistant.units import Strength
from calibration.counters.factors import enter
from calibration.counters.naming import Naming
from calibration.counters.pool import SKIPPED, Answer, Cut, Kind, Pool, Shows
from calibration.counters.tray import Tray, lines_of, side_by_side
from hexsight.teaching import counters_forms as forms
from hexsight.teaching.bench import Bench
from hexsight.teaching.page import Page, Scene
from protocol.codec import dumps
from protocol.drawing import BoardDrawing, Shape
from protocol.prompts import Action, Note, Prompt
from protocol.views import Artwork, Entry, Section

INTRODUCTION = (
    "Picture the counter sheet, or counters laid in rows with a little room between them. "
    "Fill the frame, from above, with the print upright. Fronts come first."
)
OUT_OF_ORDER = "At face {} the colours part from this game's order of battle, so doubt the labels before it too."


class CountersPage(Page):
    id, title = "counters", "Counters"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._picked = 0
        """The number of the face that the owner has tapped, if any."""
        self._read: tuple[object, Naming] | None = None
        self._laid: tuple[Naming, Scene] | None = None

    def standing(self) -> str:
        return self._naming.standing

    def opened(self) -> None:
        self._picked = 0

    def prompt(self, draft: Action) -> Prompt:
        naming, kind = self._naming, self._kind
        if unsorted := naming.pool.unsorted:
            text = f"Counters found: {len(unsorted)}. Look them over. Anything that is no counter can be skipped later."
            return Prompt(self.title, text, tuple(forms.shows_forms(naming, draft)))
        more = forms.picture_form(draft, "Another picture" if naming.pool.cuts else "Picture the counters")
        rest = more, *forms.factors_forms(naming, draft)
        if not naming.pool.cuts:
            return Prompt(self.title, INTRODUCTION, rest)
        face = forms.face_form(naming, kind, draft)
        if kind is None:
            return Prompt(self.title, f"No face waits for a name: {naming.standing}.", (face, *rest))
        others = *forms.other_names(naming, kind, draft), *forms.mending_forms(naming, kind, draft)
        picture = self.bench.keep(side_by_side([naming.picture(cut) for cut in kind.cuts]))
        notes = tuple(Note("", OUT_OF_ORDER.format(stop.number)) for stop in naming.proposals.stops[:1])
        offered = face, *forms.run_forms(naming, kind), *others, *rest
        return Prompt(self.title, self._asking(kind), offered, notes, picture=picture)

    def scene(self) -> Scene:
        naming = self._naming
        if not naming.pool.cuts:
            return Scene()
        if self._laid is None or self._laid[0] is not naming:
            self._laid = naming, self._tray()
        scene, kind = self._laid[1], self._kind
        if naming.pool.unsorted or kind is None:
            return scene
        tray, index = Tray(len(naming.pool.kinds)), kind.number - 1
        return replace(scene, tracing=scene.tracing | {"picked": (tray.frame(index),)}, focus=tray.close_up(index))

    def sections(self) -> tuple[Section, ...]:
        naming = self._naming
        lists = {
            "Mixes counted from the backs": [Entry(f"{each.title}: {each.counted}") for each in naming.counted],
            "Still without a picture": [Entry(naming.label(face)) for face in naming.lacking],
            "Still without factors": [Entry(each.title) for each in naming.questions if not each.known],
        }
        return tuple(Section(title, tuple(entries)) for title, entries in lists.items() if entries)

    def on_picture(self, picks: Picked) -> None:
        job = partial(
            _cut, self.bench.upload(picks.one("photo")), picks.all("photo")[-1], self._pool.newest_picture + 1
        )
        self.bench.start("Cutting out the counters", job, lambda cuts: self._pool.add(cuts))

    def on_shows(self, picks: Picked) -> None:
        self._picked = 0
        job = partial(_sort, self._pool, Shows(picks.one("shows")))
        self.bench.start("Comparing the faces", job, lambda answer: self._pool.sort(*answer))

    def on_discard(self, picks: Picked) -> None:
        self._pool.discard((self._pool.unsorted or self._in_hand.cuts)[0].picture)
        self._picked = 0

    def on_face(self, picks: Picked) -> None:
        if points := picks.points("at"):
            index = Tray(len(self._pool.kinds)).index_at(points[0])
            self._picked = 0 if index is None else index + 1
        elif not picks.one("name") and (front := forms.untried_front(self._naming, self._in_hand)):
            strength = Strength(picks.number("attack"), picks.number("defense"))
            self._answer(replace(front, factors=replace(front.factors, strength=strength)))
        else:
            self.on_unit(picks)

    def on_unit(self, picks: Picked) -> None:
        self._answer(forms.answers_for(self._naming, self._in_hand)[picks.one("name")])

    def on_typed(self, picks: Picked) -> None:
        self._answer(self._naming.meant_by(picks.one("name")))

    def on_accept(self, picks: Picked) -> None:
        self._pool.answer(self._naming.run_before())
        self._picked = 0

    def on_accept_before(self, picks: Picked) -> None:
        self._pool.answer(self._naming.run_before(self._in_hand.number))

    def on_unname(self, picks: Picked) -> None:
        self._pool.answer({self._in_hand: ""})

    def on_skip_rest(self, picks: Picked) -> None:
        self._pool.answer(dict.fromkeys(self._pool.waiting, SKIPPED))
        self._picked = 0

    def on_split(self, picks: Picked) -> None:
        self._pool.split(self._in_hand)

    def on_turn(self, picks: Picked) -> None:
        cuts = self._in_hand.cuts
        if picks.one("what") == "picture":
            cuts = tuple(cut for cut in self._pool.cuts if cut.picture == cuts[0].picture)
        self._naming.turn(cuts, picks.number("quarters"))

    def on_factors(self, picks: Picked) -> None:
        asked = [question for question in self._naming.questions if picks.one(question.need.fact)]
        enter(self.bench.copy, [(question.need, picks.one(question.need.fact)) for question in asked])
        self.bench.say(*(f"Saved: {question.title}." for question in asked))

    def on_keep_mixes(self, picks: Picked) -> None:
        enter(self.bench.copy, [(question.need, question.counted) for question in self._naming.counted])

    @property
    def _naming(self) -> Naming:
        stamp = self.bench.setting, Pool.changed_at(self.bench.copy)
        if self._read is None or self._read[0] != stamp:
            self._read = stamp, Naming(self.bench.copy, self.bench.facts)
        return self._read[1]

    @property
    def _pool(self) -> Pool:
        return self._naming.pool

    @property
    def _kind(self) -> Kind | None:
        """The face in hand: the one that was tapped, or else the first that waits."""
        kinds = self._pool.kinds
        return kinds[self._picked - 1] if 0 < self._picked <= len(kinds) else next(iter(self._pool.waiting), None)

    @property
    def _in_hand(self) -> Kind:
        assert self._kind, "only a face's own forms ask for it"
        return self._kind

    def _answer(self, answer: Answer) -> None:
        kind, pool = self._in_hand, self._pool
        self._picked = next((other.number for other in pool.waiting if other.number > kind.number), 0)
        pool.answer({kind: answer})

    def _asking(self, kind: Kind) -> str:
        naming, front = self._naming, self._naming.proposals.front_of(kind)
        text = f"Face {kind.number} of {len(naming.pool.kinds)}" + (
            f", the back of {naming.label(front)}" if front else ""
        )
        if kind.answer:
            return f"{text}: {naming.label(kind.answer)}."
        return f"{text}." + " Labels that end in ? are guesses, until you accept them." * bool(naming.run_before())

    def _tray(self) -> Scene:
        naming, labels = self._naming, list[Shape]()
        shown = naming.pool.unsorted or [kind.cuts[0] for kind in naming.pool.kinds]
        tray = Tray(len(shown))
        for kind in () if naming.pool.unsorted else naming.pool.kinds:
            proposed = naming.proposals.run.get(kind, "")
            lines = lines_of(naming.order.game, kind.answer or proposed)
            labels += tray.label(kind.number - 1, len(kind.cuts), lines, bool(proposed))
        tiles = tray.tiles([naming.picture(cut) for cut in shown])
        for content in tiles.values():
            self.bench.keep(content)
        board = self.bench.keep(dumps(BoardDrawing(tray.drawing)).encode(), "application/json")
        return Scene(board, Artwork(tuple(tiles)), {"labels": tuple(labels)})


def _cut(file: Path, name: str, number: int) -> dict[Cut, bytes]:
    from calibration.cutting.taking import cuts_of
    from calibration.pictures import decode_picture

    with reading(name):
        return cuts_of(decode_picture(file.read_bytes()), number)


def _sort(pool: Pool, shows: Shows) -> tuple[list[Cut], dict[Cut, bytes]]:
    from calibration.cutting.taking import sorted_out

    return sorted_out(pool, shows)
