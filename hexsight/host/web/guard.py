"""What every request passes before its route sees it, and what every answer carries."""

import ipaddress
import re
import socket
from collections.abc import Collection
from dataclasses import replace

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from assistant.errors import BadInput, Illegal
from hexsight.host.access.door import Device, Door
from hexsight.host.access.quotas import TooMany
from hexsight.host.web.porter import Porter, is_at_host
from protocol.text import plain

DEVICE = web.RequestKey("device", Device)
POLICY = "Content-Security-Policy"
NOTHING_ELSE = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'"
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with "no-referrer", a browser gives a form's Origin as "null"
    "Cache-Control": "no-store",
}
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that Chromium allows
HOME_DOMAINS = ("local", "lan", "home", "home.arpa", "localdomain", "internal")
"""Nobody can register a name under these, so a web site cannot have one."""
AUTHORITY = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::[0-9]{1,5})?", re.ASCII)


class Guard:
    """A route needs a token unless its path is in `public`, so a new one is closed until it is listed."""

    def __init__(self, door: Door, porter: Porter, public: Collection[str]) -> None:
        self._door, self._porter, self._public, self._names = door, porter, public, own_names()
        self._cookie = f"hexsight-{door.host_id}"  # a browser shares its cookies among all the ports of a machine

    def protect(self, application: web.Application) -> None:
        application.middlewares.append(self._check)
        application.on_response_prepare.append(self._add_headers)

    def remember(self, response: web.Response, token: str) -> None:
        """A browser cannot put a header on a picture or a WebSocket."""
        response.set_cookie(self._cookie, token, max_age=COOKIE_SECONDS, httponly=True, samesite="Strict")

    @web.middleware
    async def _check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not (authority := self._authority(request)):
            raise web.HTTPMisdirectedRequest(text="This host does not go by that name. Use its numeric address.")
        if request.headers.get(hdrs.ORIGIN, own := f"http://{authority}").lower() != own:
            raise web.HTTPForbidden(text="Only the host's own page may use it from a browser.")
        resource = request.match_info.route.resource
        if resource is not None and resource.canonical not in self._public:
            request[DEVICE] = self._device(request)
        try:
            return await handler(request)
        except (BadInput, Illegal) as error:
            raise web.HTTPUnprocessableEntity(text=plain(" ".join(str(error).split()))) from error
        except TooMany as error:
            raise web.HTTPTooManyRequests(text=str(error)) from error

    def _authority(self, request: web.Request) -> str:
        """The Host header, or "" if it may be a web site's name that was pointed at this machine (DNS rebinding)."""
        authority = request.headers.get(hdrs.HOST, "").lower()
        if not (parts := AUTHORITY.fullmatch(authority)):
            return ""
        name = parts["six"] or parts["name"]
        return authority if _is_numeric(name) or name.removesuffix(".") in self._names else ""

    def _device(self, request: web.Request) -> Device:
        bearer = request.headers.get(hdrs.AUTHORIZATION, "").removeprefix("Bearer ")
        if device := self._door.device(bearer or request.cookies.get(self._cookie, "")):
            self._porter.vouch_for(request.transport)
            return replace(device, address=request.remote or "", is_at_host=is_at_host(request.transport))
        raise web.HTTPUnauthorized(text="Join with the code on the host's screen first.")

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        # Safari before 15.4 does not count a WebSocket as 'self'.
        sockets = f" ws://{authority}" if (authority := self._authority(request)) else ""
        own = "script-src 'self'; style-src 'self'; img-src 'self' blob:; form-action 'self'"
        for name, value in {**HEADERS, POLICY: f"{NOTHING_ELSE}; {own}; connect-src 'self'{sockets}"}.items():
            response.headers.setdefault(name, value)


def own_names() -> set[str]:
    """No name server is asked: one that is out of reach would hold up the start."""
    whole = socket.gethostname().lower()
    short = whole.partition(".")[0]
    return {"localhost", whole, short, *(f"{short}.{domain}" for domain in HOME_DOMAINS)}


def _is_numeric(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
