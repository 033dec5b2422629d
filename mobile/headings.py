"""Fitting a column's heading into a narrow cell. It needs no Kivy."""


def broken(heading: str) -> str:
    """A heading such as "+2,+3" or "+9 to +11" on two lines. A ratio such as "10-1+" stays whole."""
    dashes = "-–" if heading.startswith(("+", "-", "–")) else ""
    breaks = [index for index in range(2, len(heading)) if heading[index - 1] in ", " or heading[index] in dashes]
    cut = min(breaks, key=lambda index: abs(2 * index - len(heading)), default=0)
    return f"{heading[:cut].rstrip()}\n{heading[cut:].lstrip()}".strip()
