"""What can be checked of the Android package without Android. The Java side is a stand-in, so no call is proved."""

import ast
import asyncio
import configparser
import importlib
import os
import re
import subprocess
import sys
from importlib import metadata
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from mobile.services.seam import PICTURES
from tests.mobile.device import ROOT

OWN = {"mobile", "protocol"}
ON_ANDROID_ALONE = {"android": "android", "jnius": "pyjnius"}
IMPORT_ALL = """
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys("aiohttp assistant calibration cv2 hexsight numpy scipy vision".split()))
import main, mobile.main
mobile.main.prepare_kivy()
for module in pkgutil.walk_packages(mobile.__path__, "mobile."):
    if module.name != "mobile.services.android":
        importlib.import_module(module.name)
sys.modules["mobile.app"].HexsightApp(mobile.main.Launch(["127.0.0.1"])).build()
"""


def setting(name):
    spec = configparser.ConfigParser()
    spec.read(ROOT / "buildozer.spec", encoding="utf-8")
    return [each.strip() for each in spec["app"][name].split(",")]


def shipped():
    files = [file for folder in OWN for file in (ROOT / folder).rglob("*") if "__pycache__" not in file.parts]
    return [ROOT / "main.py", *(file for file in files if file.is_file() and not file.name.startswith("."))]


def imports_of(file):
    text = file.read_text(encoding="utf-8")
    if file.suffix == ".kv":
        return re.findall(r"^#:import \S+ (\S+)", text, re.MULTILINE)
    nodes = list(ast.walk(ast.parse(text)))
    plain = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return plain + [node.module for node in nodes if isinstance(node, ast.ImportFrom)]


def with_dependencies(name):
    yield canonicalize_name(name)
    if name.lower() not in ("kivy", *ON_ANDROID_ALONE.values()):  # their recipes name what they need
        for need in map(Requirement, metadata.requires(name) or ()):
            if not need.marker or need.marker.evaluate({"extra": "", "python_version": "3.14"}):
                yield from with_dependencies(need.name)


def test_the_whole_app_is_built_without_opencv_numpy_or_the_rules(window, tmp_path):
    environment = {"SDL_VIDEODRIVER": "offscreen"} | os.environ | {"HEXSIGHT_HOME": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", IMPORT_ALL], cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_package_has_every_file_of_the_app():
    assert set(setting("source.include_patterns")) == {"main.py", *(f"{folder}/*" for folder in OWN)}
    assert {file.suffix[1:] for file in shipped()} <= set(setting("source.include_exts"))


def test_the_requirements_cover_what_the_app_imports():
    imported = {name.partition(".")[0] for file in shipped() for name in imports_of(file)}
    homes = metadata.packages_distributions() | {module: [name] for module, name in ON_ANDROID_ALONE.items()}
    foreign = imported - OWN - sys.stdlib_module_names - {"_typeshed"}  # which only mypy imports
    needed = {need for name in foreign for need in with_dependencies(homes[name][0])}
    assert {"kivy", "zeroconf", "attrs"} <= needed
    assert needed <= {canonicalize_name(Requirement(each).name) for each in setting("requirements")}


class JavaException(Exception):
    pass


@pytest.fixture
def phone(monkeypatch, tmp_path):
    """Every address of a document leads to one file, and another app's screen answers at once."""
    android, jnius = MagicMock(), MagicMock(JavaException=JavaException, cast=lambda _, thing: thing)
    jnius.autoclass.return_value.SDK_INT = 34
    for name, module in (("android", android), ("jnius", jnius)):
        monkeypatch.setitem(sys.modules, name, module)
    activity = android.mActivity
    phone = SimpleNamespace(
        activity=activity, resolver=activity.getContentResolver(), file=tmp_path / "file", result=-1
    )
    phone.file.write_bytes(b"picture")
    phone.resolver.openFileDescriptor().detachFd.side_effect = lambda: os.open(phone.file, os.O_RDWR)
    phone.resolver.query().getString.return_value = "../map.jpg"
    activity.getCacheDir().getAbsolutePath.return_value = str(tmp_path)

    def answer(_, request):
        android.activity.bind.call_args.kwargs["on_activity_result"](request, phone.result, MagicMock())

    activity.startActivityForResult.side_effect = answer
    phone.services = importlib.import_module("mobile.services.android").Android()
    yield phone
    del sys.modules["mobile.services.android"]


def test_a_photo_is_handed_over_and_leaves_nothing_in_the_gallery(phone):
    assert asyncio.run(phone.services.take_photo()).read_bytes() == b"picture"
    phone.result = 0
    assert asyncio.run(phone.services.take_photo()) is None
    assert phone.resolver.delete.call_count == 2


def test_a_device_with_no_camera_app_says_so(phone):
    phone.activity.startActivityForResult.side_effect = JavaException
    with pytest.raises(OSError, match="the camera did not open"):
        asyncio.run(phone.services.take_photo())


def test_files_are_picked_and_saved(phone, tmp_path):
    assert asyncio.run(phone.services.pick_file(PICTURES)) == tmp_path / "picked" / "map.jpg"
    assert asyncio.run(phone.services.save("kit.pdf", b"a print kit")).startswith("Saved as")
    assert phone.file.read_bytes() == b"a print kit"
    phone.result = 0
    assert asyncio.run(phone.services.save("kit.pdf", b"")) == "kit.pdf was not saved."


def test_the_multicast_lock_is_held_only_while_listening(phone):
    lock = phone.activity.getApplicationContext().getSystemService().createMulticastLock()
    with phone.services.hearing_multicast():
        assert [call[0] for call in lock.method_calls] == ["acquire"]
    assert [call[0] for call in lock.method_calls] == ["acquire", "release"]
    assert "android.permission.CHANGE_WIFI_MULTICAST_STATE" in setting("android.permissions")
