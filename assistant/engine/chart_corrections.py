"""Entering or correcting one entry of a chart, a place or a mix, in the middle of a game."""

from assistant.charts.printed import TERRAIN, charts_of
from assistant.engine.forms import Filling
from assistant.engine.position import Position
from assistant.engine.questions import Answers
from assistant.errors import BadInput
from assistant.facts import OWNER, Fact, Need, terrain_key
from assistant.needs import cell_need, figure_need, mix_need, place_need
from protocol.prompts import Action, Note

MIXES, FIGURES = "mixes", "figures"


def chart_answers(position: Position, draft: Action) -> Answers:
    answers = Answers(Filling(position, draft, "correct-chart", "Enter or correct a chart, a place or a mix"))
    filling, game = answers.filling, position.game
    titles = {TERRAIN: "Terrain effects"} | {table.id: table.title for table in game.tables.values()}
    fronts = {unit.face.key: unit.face for unit in position.state.units.values() if unit.is_untried}
    titles |= {FIGURES: "Other figures"} if game.figures else {}
    titles |= {MIXES: "Backs of untried counters"} if fronts else {}
    titles |= {name: name.replace("-", " ").title() for name in game.places if not position.state.is_quick}
    chart = filling.choose("chart", "Chart", titles)
    if chart == MIXES:
        if key := filling.choose("front", "Counters", {key: game.name(face) for key, face in sorted(fronts.items())}):
            answers.ask(mix_need(game, fronts[key]))
    elif chart == FIGURES:
        if name := filling.choose("figure", "Figure", game.figures):
            answers.ask(figure_need(game, name))
    elif chart in game.legend.places:
        answers.ask(place_need(game, chart))
    elif chart in game.tables:
        table = game.tables[chart]
        die, column = filling.choose("die", "Die", "123456"), filling.choose("column", "Column", table.columns)
        if die and column:
            answers.ask(cell_need(table, int(die), column))
    elif chart:
        _terrain_effect(answers, position)
    return answers


def _terrain_effect(answers: Answers, position: Position) -> None:
    filling, game = answers.filling, position.game
    laid = sorted(
        {str(value) for key, value in position.rules.map_changes(position) if key.startswith(terrain_key(""))}
    )
    name = filling.choose("name", "Terrain", (*(row.name for row in charts_of(game)[TERRAIN].rows), *laid))
    effects = {each.name: each for each in game.legend.effects if not name or game.legend.has_cell(name, each)}
    column = filling.choose("effect", "Effect", {key: effect.title for key, effect in effects.items()})
    if name in game.legend.routes and column:
        _fraction(answers, position, effects[column].need(name))
    elif name and column:
        answers.ask(effects[column].need(name))


def _fraction(answers: Answers, position: Position, need: Need) -> None:
    """A road may cost a half or a third, which a field for a number does not take."""
    if text := answers.filling.text(need.fact, f"{need.text} Write a half as 1/2."):
        try:
            answers.facts[need.fact] = Fact(charts_of(position.game)[TERRAIN].slot(need.fact).parse(text), OWNER)
        except BadInput as error:
            answers.mistakes.append(Note("", str(error)))
