"""23.1 What play by mail changes."""

from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.terms import PLAY_BY_MAIL


class Mail(Chapter):
    switches = (PLAY_BY_MAIL,)
