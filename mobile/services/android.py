"""The services on Android, through pyjnius. Files come and go by the system's own screens, which need no permission."""

import asyncio
import errno
import itertools
import mimetypes
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, cast

import jnius
from android import activity, mActivity, permissions

from mobile.files import harmless

RESULT_OK = -1
SCOPED_STORAGE = 29
"""The API level from which an app may add a picture to the gallery without a permission."""

Build = jnius.autoclass("android.os.Build")
Version = jnius.autoclass("android.os.Build$VERSION")
ContentValues = jnius.autoclass("android.content.ContentValues")
Gallery = jnius.autoclass("android.provider.MediaStore$Images$Media")
Intent = jnius.autoclass("android.content.Intent")


class Android:
    def __init__(self) -> None:
        self._requests = itertools.count(1)

    async def take_photo(self) -> Path | None:
        # The camera app hands back a thumbnail, unless it is given a place to write to. The gallery lends one.
        with _as_os_error("the camera did not open"):
            if Version.SDK_INT < SCOPED_STORAGE:
                await _permit(permissions.Permission.WRITE_EXTERNAL_STORAGE)
            resolver, values = mActivity.getContentResolver(), ContentValues()
            values.put("mime_type", "image/jpeg")
            if (place := resolver.insert(Gallery.EXTERNAL_CONTENT_URI, values)) is None:
                raise OSError(errno.EIO, "there is no room for a photo")
            try:
                intent = Intent("android.media.action.IMAGE_CAPTURE")
                intent.putExtra("output", jnius.cast("android.os.Parcelable", place))
                taken, _ = await self._ask(intent)
                return await _copy(place, "photo.jpg") if taken else None
            finally:
                resolver.delete(place, None, None)

    async def pick_file(self, media_type: str) -> Path | None:
        with _as_os_error("that file could not be opened"):
            picked, answer = await self._ask(_for_document(Intent.ACTION_GET_CONTENT, media_type))
            return await _copy(answer.getData(), _name_of(answer.getData())) if picked else None

    async def save(self, name: str, content: bytes) -> str:
        name = harmless(name)
        with _as_os_error("the file could not be written there"):
            media_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
            intent = _for_document(Intent.ACTION_CREATE_DOCUMENT, media_type)
            intent.putExtra(Intent.EXTRA_TITLE, jnius.cast("java.lang.CharSequence", _java_string(name)))
            placed, answer = await self._ask(intent)
            if not placed:
                return f"{name} was not saved."
            with _open(answer.getData(), "w") as file:
                await asyncio.to_thread(file.write, content)
            return f"Saved as {_name_of(answer.getData())}."

    @contextmanager
    def hearing_multicast(self) -> Iterator[None]:
        with _as_os_error("there is no multicast lock"):
            wifi = mActivity.getApplicationContext().getSystemService("wifi")
            lock = jnius.cast("android.net.wifi.WifiManager", wifi).createMulticastLock("hexsight")
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def home(self) -> Path:
        return Path(mActivity.getFilesDir().getAbsolutePath(), "hexsight")

    def device_name(self) -> str:
        return str(Build.MODEL)

    async def _ask(self, intent: Any) -> tuple[bool, Any]:
        """Open another app's screen. Returns whether the player went through with it, and that app's answer."""
        request, loop, results = next(self._requests), asyncio.get_running_loop(), asyncio.Queue[tuple[bool, Any]]()

        def heard(its_request: int, result: int, answer: Any) -> None:  # on Java's thread
            if its_request == request:
                loop.call_soon_threadsafe(results.put_nowait, (result == RESULT_OK, answer))

        activity.bind(on_activity_result=heard)
        try:
            mActivity.startActivityForResult(intent, request)
            return await results.get()
        finally:
            activity.unbind(on_activity_result=heard)


async def _permit(permission: str) -> None:
    if permissions.check_permission(permission):
        return
    loop, answered = asyncio.get_running_loop(), asyncio.Event()
    permissions.request_permissions([permission], lambda *_: loop.call_soon_threadsafe(answered.set))
    await answered.wait()
    if not permissions.check_permission(permission):
        raise OSError(errno.EACCES, "the camera needs Hexsight's permission to use storage")


def _for_document(action: str, media_type: str) -> Any:
    intent = Intent(action)
    intent.addCategory(Intent.CATEGORY_OPENABLE)
    intent.setType(media_type)
    return intent


def _java_string(text: str) -> Any:
    return jnius.autoclass("java.lang.String")(text)


def _name_of(uri: Any) -> str:
    rows = mActivity.getContentResolver().query(uri, ["_display_name"], None, None, None)
    if rows is None:
        return "file"
    try:
        return harmless((rows.moveToFirst() and rows.getString(0)) or "file")
    finally:
        rows.close()


def _open(uri: Any, mode: str) -> BinaryIO:
    descriptor = mActivity.getContentResolver().openFileDescriptor(uri, mode).detachFd()
    return cast(BinaryIO, os.fdopen(descriptor, f"{mode}b"))


async def _copy(uri: Any, name: str) -> Path:
    """Into the cache, which keeps the latest file alone."""
    folder = Path(mActivity.getCacheDir().getAbsolutePath(), "picked")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    with _open(uri, "r") as file:
        (folder / name).write_bytes(await asyncio.to_thread(file.read))
    return folder / name


@contextmanager
def _as_os_error(words: str) -> Iterator[None]:
    try:
        yield
    except jnius.JavaException as error:
        raise OSError(errno.EIO, words) from error
