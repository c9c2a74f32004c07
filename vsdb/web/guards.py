"""Keeping other sites, and other machines, out of the explorer."""

from __future__ import annotations

import re

from flask import Response, request

HOST = "127.0.0.1"
_NAMES = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_BASE = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'"
_POLICY = (
    f"{_BASE}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'"
)
# A report is one file, with its style and figures inside it. It gets no script and no origin.
REPORT_POLICY = f"{_BASE}; style-src 'unsafe-inline'; img-src data:; form-action 'none'; sandbox"


def refuse_strangers() -> Response | None:
    """Refuse a name that is not this machine's, and anything from another site but a link that was followed."""
    host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
    followed = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    if not _NAMES.fullmatch(host):
        reason = f"The explorer answers only to localhost and {HOST}."
    elif origin not in (None, f"http://{host}") or (
        request.headers.get("Sec-Fetch-Site") not in (None, "none", "same-origin") and not followed
    ):
        reason = "The explorer answers only to its own pages."
    else:
        return None
    return Response(reason, 403, mimetype="text/plain")


def add_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _POLICY)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"  # with none at all, a form would send `Origin: null`
    return response
