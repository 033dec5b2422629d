import gc
import os

import pytest

import calibration  # noqa: F401  # before NumPy: see the note there
from assistant.errors import BadInput
from hexsight.libraries import system_libraries


def why_no_opencv():
    try:
        with system_libraries():
            import cv2  # noqa: F401
    except BadInput as error:
        return str(error)
    return None


NO_OPENCV = why_no_opencv()


class NeedsOpenCV(pytest.Module):
    """On a machine that lacks OpenCV's system libraries, a module that imports it is skipped with the remedy."""

    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            if "cannot open shared object" not in str(error):
                raise
            pytest.skip(NO_OPENCV, allow_module_level=True)


def pytest_configure(config):
    gc.set_threshold(50_000)  # the rules make many small objects, and few cycles
    if NO_OPENCV and os.environ.get("CI"):
        raise pytest.UsageError(NO_OPENCV)
    # Many containers switch bytecode off. Each host and device that a test starts would then compile Kivy, NumPy and
    # Hexsight anew, so they share a cache that leaves the source folders clean.
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ.setdefault("PYTHONPYCACHEPREFIX", str(config.rootpath / ".pytest_cache" / "bytecode"))


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Each worker starts with an equal run of the list. Whole games head those runs, so that none is left till last."""
    workers = getattr(config, "workerinput", {}).get("workercount", 1)
    games = [item for item in items if _is_whole_game(item)] if workers > 1 else []
    if games:
        rest, share = [item for item in items if not _is_whole_game(item)], len(items) // workers
        items.clear()
        for worker in range(workers):
            first = games[worker::workers]
            room = max(share - len(first), 0)
            items += first + rest[:room]
            del rest[:room]
        items += rest


def _is_whole_game(item):
    return item.get_closest_marker("slow") and item.nodeid.startswith(("tests/assistant/", "tests/mobile/"))


def pytest_collection_finish():
    """Otherwise each full collection of garbage walks all the modules and collected tests again."""
    gc.freeze()


def pytest_pycollect_makemodule(module_path, parent):
    return NeedsOpenCV.from_parent(parent, path=module_path) if NO_OPENCV else None


@pytest.fixture
def opencv():
    """For a test that reaches OpenCV through a command, and so never imports it."""
    if NO_OPENCV:
        pytest.skip(NO_OPENCV)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the user's own data folder."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HEXSIGHT_HOME", str(folder))
    return folder
