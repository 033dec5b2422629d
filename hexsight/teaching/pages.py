"""The steps, in the order in which they are offered."""

from hexsight.teaching.page import Page

PAGES: tuple[type[Page], ...] = ()
