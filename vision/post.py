"""The camera's whole part in one game: reading pictures of it, learning from them, and proposing what they show."""

from collections.abc import Mapping
from dataclasses import replace

from assistant.engine.position import Position
from assistant.errors import BadInput
from assistant.files.copies import Copy
from assistant.hexes import Hex
from assistant.proposals import Doubt, Proposal
from calibration.pictures import Picture
from vision.equipment import Equipment
from vision.findings import NOT_ALIKE
from vision.learning.learner import Learner
from vision.scanner import Scanner, Survey
from vision.sightings import Scan, joined
from vision.tracking import Tracker


class Post:
    def __init__(self, position: Position, copy: Copy) -> None:
        self.position, self.corrects = position, False
        self.equipment = Equipment(copy)
        self._learner = Learner(self.equipment)
        self.tracker = Tracker(self._learner)

    def scanners(self) -> list[Scanner]:
        return self.equipment.scanners(self.position.board.grid)

    def read(self, picture: Picture, as_given: bool = False) -> None:
        """`as_given` is the players' word that the table shows this very position, however late in the game."""
        surveys = self._surveys(picture)
        scan = joined([survey.scan for survey in surveys], self.position.board.grid.cubes)
        scan, study = self._learner.study(self.position, scan, lambda: surveys, as_given)
        self.tracker.see(self.position, picture, scan, study=study)

    def see(self, picture: Picture, scans: Mapping[Scanner, Scan], live: bool) -> None:
        """A frame that the watchers of some sheets have read, perhaps only in part."""
        scan = joined(list(scans.values()), self.position.board.grid.cubes)
        scan, study = self._learner.study(self.position, scan, lambda: [each.survey(picture) for each in scans])
        self.tracker.see(self.position, picture, scan, live, study)

    def name(self, faces: Mapping[Hex, str]) -> None:
        """Answer by hex. Each answer holds for its whole group, unless another in that group differs."""
        if empty := sorted(faces.keys() - self.tracker.occupied):
            raise BadInput(f"the photo shows no counter in {empty[0]}")
        proposal = self.propose()
        doubts = [doubt for doubt in (proposal.doubts if proposal else ()) if not doubt.unit]
        asked = {label for doubt in doubts for label in (doubt.hex, *doubt.alike)}
        for doubt in (*doubts, *(Doubt(label, "", {}) for label in sorted(faces.keys() - asked))):
            said = {label: faces[label] for label in (doubt.hex, *doubt.alike) if label in faces}
            if len(set(said.values())) > 1:
                self.tracker.settle(doubt, NOT_ALIKE)
                for label, face in said.items():
                    self.tracker.settle(replace(doubt, hex=label, alike=()), face)
            elif said:
                self.tracker.settle(doubt, said.popitem()[1])

    def propose(self) -> Proposal | None:
        return self.tracker.propose(self.position, self.corrects)

    def _surveys(self, picture: Picture) -> list[Survey]:
        """Of each sheet or part that the picture shows. If it shows none, the first refusal is raised."""
        surveys, refusals = [], []
        for scanner in self.scanners():
            try:
                surveys.append(scanner.survey(picture))
            except BadInput as refusal:
                refusals.append(refusal)
        if not surveys:
            raise refusals[0]
        return surveys
