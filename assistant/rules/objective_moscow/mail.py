"""23.1 What play by mail changes."""

from assistant.rules.objective_moscow.chapter import Chapter


class Mail(Chapter):
    pass
