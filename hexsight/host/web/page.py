"""The routes of the browser client in `hexsight/page/`. Its files hold nothing of a game, so they need no token."""

from pathlib import Path

from aiohttp import web

FOLDER = Path(__file__).parents[2] / "page"
# Not left to `mimetypes`: Windows may call a script plain text, and a browser then refuses it as a module.
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
FILES = {path.relative_to(FOLDER).as_posix(): path for path in FOLDER.rglob("*") if path.suffix in TYPES}


async def _file(request: web.Request) -> web.StreamResponse:
    if (path := FILES.get(request.match_info.get("name", "index.html"))) is None:
        raise web.HTTPNotFound(text="The page has no such file.")
    # "no-cache" makes a browser ask whether its copy is current, so it never mixes the modules of two releases.
    headers = {"Content-Type": f"{TYPES[path.suffix]}; charset=utf-8", "Cache-Control": "no-cache"}
    return web.FileResponse(path, headers=headers)


ROUTES = (web.get("/", _file), web.get("/page/{name:.+}", _file))
