"""The after-action report: one HTML file that needs nothing else, and runs no script."""

from assistant.report.page import report

__all__ = ["report"]
