"""Devices and strangers that call a test's own host, some from other addresses of loopback."""

import socket
from contextlib import asynccontextmanager

import aiohttp
import pytest

from protocol.client import Connection, Host


async def joined(address, code, name="tablet"):
    host = Host(address)
    await host.join(code, name)
    return host


@asynccontextmanager
async def spectator(hosted, game="game", name="TV"):
    async with Connection(await joined(hosted.addresses[0], hosted.code, name), game) as device:
        yield device


def elsewhere(number):
    """An address that the host takes for another machine's."""
    address = f"127.0.{1 + number // 250}.{1 + number % 250}"
    try:
        socket.create_server((address, 0)).close()
    except OSError:
        pytest.skip("this system's loopback has only one address")
    return address


def session(address, token="", source="127.0.0.1"):
    return aiohttp.ClientSession(
        f"http://{address}",
        connector=aiohttp.TCPConnector(local_addr=(source, 0), limit=0),
        headers={"Authorization": f"Bearer {token}"} if token else {},
        cookie_jar=aiohttp.CookieJar(unsafe=True),
    )


async def call(caller, method, path, **request):
    async with caller.request(method, path, **request) as answer:
        return answer.status, (await answer.read()).decode(errors="replace")


async def try_code(caller, code, name="phone"):
    return await call(caller, "POST", "/join", json={"code": code, "device": name})
