"""The armies of Yugoslavia."""

SOVIET, YUGOSLAV, AMERICAN, ITALIAN = "soviet", "yugoslav", "american", "italian"
NATO = frozenset({AMERICAN, ITALIAN})
