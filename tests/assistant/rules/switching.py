"""Setting a switch in a scene, and reading back which rulings the log has cited."""

import re


def switched(name, on):
    return f"\n[switches]\n{name} = {str(on).lower()}\n"


def cited(game):
    """Each ruling that the log names, with its setting."""
    found = (re.match(r"Ruling ([\w-]+)( \(off\))?:", line.text) for line in game.lines)
    return {match[1]: not match[2] for match in found if match}
