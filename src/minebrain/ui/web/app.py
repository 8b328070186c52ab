"""What the page may ask for, and who may ask."""

import re
import secrets
import threading
from collections.abc import Awaitable, Callable
from importlib.resources import files
from pathlib import PurePath

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from minebrain.bot.inbox import Inbox
from minebrain.errors import BadInput
from minebrain.journal.fields import Box
from minebrain.ui.pictures import relief
from minebrain.ui.pictures.isometric import render
from minebrain.ui.pictures.png import png
from minebrain.ui.pictures.subjects import Subject, diorama
from minebrain.ui.web.contents import page_contents
from minebrain.ui.web.timeline import Timeline

MAX_BODY_BYTES = 4096
WIDEST_PICTURE = 1600
# Any port will do, so that the page works through a tunnel. A name that merely resolves to loopback will not.
OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.IGNORECASE)
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# Not from `mimetypes`, which on Windows believes the registry.
MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

Handler = Callable[[Request], Awaitable[Response]]


class WebApp:
    """With no inbox it can only be read. All handlers run on the server's one thread, so they need no lock."""

    def __init__(
        self, timeline: Timeline, inbox: Inbox | None, replayed: Callable[[], float | None] = lambda: None
    ) -> None:
        self.token = secrets.token_urlsafe(16)
        self.is_watched = False
        self.end_was_shown = threading.Event()
        self._id = secrets.token_hex(4)  # by which a page that was left open notices another process
        self._replayed = replayed
        self._timeline = timeline
        self._inbox = inbox
        self._files = {file.name: file for file in (files("minebrain.ui.web") / "static").iterdir()}
        routes = [
            ("GET", "/", self._file),
            ("GET", "/{name}", self._file),
            ("GET", "/api/status", self._status),
            ("GET", "/api/view", self._view),
            ("GET", "/api/event", self._event),
            ("GET", "/api/tile", self._tile),
            ("GET", "/api/picture", self._picture),
            ("POST", "/api/say", self._say),
            ("POST", "/api/quit", self._quit),
        ]
        self.app = Starlette(routes=[Route(path, self._guarded(do), methods=[verb]) for verb, path, do in routes])

    def _guarded(self, handler: Handler) -> Handler:
        async def guarded(request: Request) -> Response:
            try:
                self._admit(request)
                response = await handler(request)
            except HTTPException as refusal:
                response = PlainTextResponse(refusal.detail, refusal.status_code)
            except BadInput as damage:
                response = PlainTextResponse(str(damage), 500)
            response.headers.update(HEADERS)
            return response

        return guarded

    def _admit(self, request: Request) -> None:
        host = request.headers.get("host", "")
        if not OWN_HOST.fullmatch(host):
            raise HTTPException(403, "This page answers only at 127.0.0.1 or localhost.")
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            raise HTTPException(403, "Requests from other sites are refused.")
        if request.method == "POST" and not self._has_token(request):
            raise HTTPException(403, "The token is missing or wrong. Open the whole address that minebrain printed.")

    def _has_token(self, request: Request) -> bool:
        return secrets.compare_digest(
            request.headers.get("authorization", "").encode(), f"Bearer {self.token}".encode()
        )

    async def _file(self, request: Request) -> Response:
        name = request.path_params.get("name", "index.html")
        if name not in self._files or (media_type := MEDIA_TYPES.get(PurePath(name).suffix)) is None:
            raise HTTPException(404)
        return Response(self._files[name].read_bytes(), media_type=media_type)

    async def _status(self, request: Request) -> Response:
        self._timeline.catch_up()
        inbox = self._inbox
        return JSONResponse(
            {
                "events": len(self._timeline),
                "steerable": inbox is not None,
                "id": self._id,
                "land": self._timeline.land.read,
                "authorized": self._has_token(request),
                "waiting": inbox.waiting if inbox else [],
                "ending": bool(inbox and inbox.is_quitting),
                "replayed": self._replayed(),
            }
        )

    async def _view(self, request: Request) -> Response:
        view = self._timeline.view(_number(request))
        if "page" not in request.query_params:
            return JSONResponse(view.to_json())
        self.is_watched = True
        if view.result and view.events == len(self._timeline):
            self.end_was_shown.set()
        else:
            self.end_was_shown.clear()
        return JSONResponse(page_contents(self._timeline, view))

    async def _tile(self, request: Request) -> Response:
        x, z = _numbers(request, "tile", 2)
        pixels = relief.tile(self._timeline.land, _dimension(request), x, z, _number(request))
        return Response(png(pixels), media_type="image/png")

    async def _picture(self, request: Request) -> Response:
        x0, y0, z0, x1, y1, z1 = _numbers(request, "box", 6)
        [turns], [width] = _numbers(request, "turn", 1), _numbers(request, "width", 1)
        box: Box = (x0, y0, z0), (max(x0, x1), max(y0, y1), max(z0, z1))
        subject = Subject("", request.query_params.get("kind", "plot"), _dimension(request), box)
        view = self._timeline.view(_number(request))
        scene = diorama(self._timeline.land, view, subject, inside="inside" in request.query_params)
        # On another thread, so that a command need not wait for it.
        picture = await run_in_threadpool(lambda: png(render(scene, turns % 4, min(width, WIDEST_PICTURE)), effort=1))
        return Response(picture, media_type="image/png")

    async def _event(self, request: Request) -> Response:
        if (event := self._timeline.event(_number(request))) is None:
            raise HTTPException(404, "The journal has no such event.")
        return JSONResponse(event)

    async def _say(self, request: Request) -> Response:
        inbox, body = self._live_inbox(), b""
        async for chunk in request.stream():
            if len(body := body + chunk) > MAX_BODY_BYTES:
                raise HTTPException(413, f"A line may have at most {MAX_BODY_BYTES:,} bytes.")
        inbox.send(body.decode("utf-8", "replace"))
        return Response(status_code=204)

    async def _quit(self, request: Request) -> Response:
        self._live_inbox().quit()
        return Response(status_code=204)

    def _live_inbox(self) -> Inbox:
        if self._inbox is None:
            raise HTTPException(409, "This run is only being viewed. To steer a bot, start it with --web.")
        return self._inbox


def _dimension(request: Request) -> str:
    return request.query_params.get("dimension", "overworld")


def _numbers(request: Request, name: str, count: int) -> list[int]:
    given = request.query_params.get(name, "").split(",")
    if len(given) != count or not all(re.fullmatch(r"-?[0-9]{1,8}", each) for each in given):
        raise HTTPException(400, f"Give {name} as {count} whole numbers, with commas between them.")
    return [int(each) for each in given]


def _number(request: Request) -> int:
    if not re.fullmatch(r"[0-9]{1,15}", given := request.query_params.get("at", "")):
        raise HTTPException(400, "Give the number of an event, as in ?at=12.")
    return int(given)
