"""Our own short words for each numbered rule, from the `wordings.toml` of a game and of its system."""

from assistant.errors import reading
from assistant.files.section import Section
from assistant.game import Game
from protocol.views import Rulebook, Wording


def read_rulebook(game: Game) -> Rulebook:
    sections: dict[str, dict[str, Wording]] = {}
    for folder in (game.system_folder, *([game.like.folder] if game.like else []), game.folder):
        file = folder / "wordings.toml"
        with reading(file):
            data = Section.load(file) if file.exists() else Section({})
            sections |= {number: _read_section(data.section(number)) for number in data}
    return Rulebook({case: wording for section in sections.values() for case, wording in section.items()})


def _read_section(section: Section) -> dict[str, Wording]:
    return {case: Wording(section.text("title"), section.text(case)) for case in section if case != "title"}
