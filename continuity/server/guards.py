"""What every HTTP request must pass: Host, Origin, the key or token, and the size limit."""

import hmac
import html
import ipaddress
import re

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from continuity.errors import ContinuityError
from continuity.server.settings import KEY_VARIABLE, MAX_REQUEST_BYTES, Settings

# `/` and all below this are pages, which take the token in place of the key.
PAGES = "/ui"
_TOO_LARGE = (413, "A request is at most 1 MiB.")
_SAFE_METHODS = ("GET", "HEAD")
_NO_TOKEN = (
    401,
    "Open the whole address that `continuity serve` printed, with its token."
    " The token is new each time the server starts.",
)
# It has no stylesheet, since that too needs the token.
_REFUSAL_PAGE = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Continuity</title>
<h1>The dashboard refused this</h1>
<p id="refusal">{}</p>
</html>
"""

Refusal = tuple[int, str]


def refuse_unsafe(settings: Settings) -> None:
    """Without a key, only programs on this machine may call."""
    reasons = {
        f"Listening on {settings.host or 'every address'}": not _is_loopback(settings.host),
        "--allow-host": bool(settings.more_hosts),
        "JARVIS_CORS_ORIGINS=*": "*" in settings.origins,
    }
    for reason, holds in reasons.items():
        if holds and not settings.key:
            raise ContinuityError(
                f"{reason} lets others in, so it needs a key: set {KEY_VARIABLE} to a long secret."
            )


def has_key(settings: Settings, request: HTTPConnection) -> bool:
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    given = [request.headers.get("x-emr-recall-key", ""), bearer * (scheme.lower() == "bearer")]
    return not settings.key or any(_is_same(it.strip(), settings.key) for it in given)


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._settings = app, settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        refusal = self._refusal(request)
        body = None if refusal else await _body(receive)
        if body is None:
            return await _refused(request, *(refusal or _TOO_LARGE))(scope, receive, send)
        return await self._app(scope, _replay(body, receive), self._with_headers(request, send))

    def _refusal(self, request: HTTPConnection) -> Refusal | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self._is_our_host(host):
            return 403, "This Host is not ours. Behind a proxy, start with --allow-host NAME."
        is_same_origin = origin in (f"http://{host}", f"https://{host}")
        if _is_page(request):
            return self._page_refusal(request, is_same_origin)
        if origin is not None and not is_same_origin:
            if not {origin, "*"} & set(self._settings.origins):
                return 403, "This Origin may not call. To allow it, list it in JARVIS_CORS_ORIGINS."
            if request.scope["method"] == "OPTIONS":
                return None  # a browser sends no key with its preflight
        if request.scope["path"] != "/health" and not has_key(self._settings, request):
            return 401, "Send the key as `Authorization: Bearer KEY`, or in X-EMR-Recall-Key."
        return None

    def _page_refusal(self, request: HTTPConnection, is_same_origin: bool) -> Refusal | None:
        given = (request.query_params.get("token", ""), request.cookies.get(_cookie(request), ""))
        if not any(_is_same(it, self._settings.token) for it in given):
            return _NO_TOKEN
        is_change = request.scope["method"] not in _SAFE_METHODS
        if (is_change or "origin" in request.headers) and not is_same_origin:
            return 403, "Only this server's own pages may ask for that."
        return None

    def _is_our_host(self, header: str) -> bool:
        """A web page can point a name of its own at our address, but cannot change this header."""
        found = re.fullmatch(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?", header.lower())
        name = found[1] or found[2] if found else ""
        ours = (self._settings.host, *self._settings.more_hosts)
        if name and (_is_loopback(name) or name in map(str.lower, ours)):
            return True
        return not _is_loopback(self._settings.host) and _address(name) is not None

    def _with_headers(self, request: HTTPConnection, send: Send) -> Send:
        added = [(b"x-content-type-options", b"nosniff"), (b"cache-control", b"no-store")]
        if _is_page(request) and "token" in request.query_params:
            cookie = f"{_cookie(request)}={self._settings.token}; Path=/; HttpOnly; SameSite=Strict"
            added.append((b"set-cookie", cookie.encode()))

        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *added]
            await send(message)

        return sending


def _refused(request: HTTPConnection, status: int, reason: str) -> Response:
    """A page for a person, and JSON for a program."""
    if _is_page(request):
        words = re.sub("`(.+?)`", r"<code>\1</code>", html.escape(reason))
        headers = {"Content-Security-Policy": "default-src 'none'", "Cache-Control": "no-store"}
        return HTMLResponse(_REFUSAL_PAGE.format(words), status, headers)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return JSONResponse({"detail": reason}, status, headers)


def _is_page(request: HTTPConnection) -> bool:
    path: str = request.scope["path"]
    return path in ("/", PAGES) or path.startswith(PAGES + "/")


def _cookie(request: HTTPConnection) -> str:
    # Browsers share cookies between ports, and each server has a token of its own.
    return f"continuity-{request.scope['server'][1]}"


def _is_same(given: str, secret: str) -> bool:
    # Headers arrive as Latin-1, whatever their bytes mean.
    return hmac.compare_digest(given.encode("latin-1", "replace"), secret.encode(errors="replace"))


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name.lower() == "localhost"


async def _body(receive: Receive) -> bytes | None:
    """None as soon as it passes the limit, whatever length it declared."""
    body = bytearray()
    while len(body) <= MAX_REQUEST_BYTES:
        message = await receive()
        body += message.get("body", b"")
        if not message.get("more_body") and len(body) <= MAX_REQUEST_BYTES:
            return bytes(body) if message["type"] == "http.request" else None
    return None


def _replay(body: bytes, receive: Receive) -> Receive:
    pending: list[Message] = [{"type": "http.request", "body": body}]

    async def receiving() -> Message:
        return pending.pop() if pending else await receive()

    return receiving
