"""Carrying out a plan, whole or not at all, and telling of it."""

from collections import Counter

from assistant.errors import BadInput, reading
from assistant.files.writing import all_or_nothing, replace_files
from calibration.sharing.comparing import BOTH, MINE, THEIRS, Conflict, Plan
from calibration.sharing.wording import GROUPS

CHOSEN = {MINE: "yours kept", THEIRS: "theirs taken", BOTH: "merged hex by hex"}


def merge(plan: Plan) -> None:
    if plan.open:
        raise BadInput(f"conflicts still to be decided: {len(plan.open)}; nothing has changed")
    folder = next(iter(plan.facts)).folder
    with reading(folder), all_or_nothing(*plan.files, *(copy.file for copy in plan.facts)):
        replace_files(plan.files)
        for copy, (learned, forgotten) in plan.facts.items():
            copy.learn(learned, forgotten)


def summary(plan: Plan) -> list[str]:
    if not (plan.conflicts or plan.changes_anything):
        return ["Your copy has all that is in it already."]
    new = ", ".join(f"{title.lower()} {plan.new[group]}" for group, title in GROUPS.items() if plan.new[group])
    decided = Counter(CHOSEN.get(plan.choice(conflict), "to decide") for conflict in plan.conflicts)
    conflicts = ", ".join(f"{count} {state}" for state, count in decided.items())
    return [*[f"New to your copy: {new}."] * bool(new), *plan.notes, f"Conflicts: {conflicts or 'none'}."]


def conflict_text(conflict: Conflict) -> str:
    return f"{conflict.title}. Yours: {conflict.mine}. Theirs: {conflict.theirs}."
