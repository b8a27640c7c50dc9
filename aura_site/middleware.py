"""What holds for every request: protective headers, limits on size, and refusals shown as messages."""

from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import DataError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from processing.vision.video.probe import LIMITS, MAX_BYTES

View = Callable[[HttpRequest], HttpResponse]

CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
SMALL_REQUEST_BYTES = 2**20


def private_headers(get_response: View) -> View:
    """Middleware that adds the content policy and forbids caching, unless the view has said otherwise."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_POLICY)
        response.headers.setdefault("Cache-Control", "no-store")  # Ward tablets are shared.
        # By this a page tells the site's replies from those of a Wi-Fi's sign-in page. deploy/nginx.conf sets it too.
        response.headers["X-Aura"] = "1"
        return response

    return middleware


def limit_request_size(get_response: View) -> View:
    """Middleware that answers 413 to a request larger than any video, or to a large one from anyone but a researcher.

    Django spools any upload to disk before a view runs, so the size is checked from the header first.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        size = int(length) if length.isdecimal() else 0
        if size > MAX_BYTES + SMALL_REQUEST_BYTES:
            return JsonResponse({"detail": f"The file is too large. The limits are {LIMITS}."}, status=413)
        # The API checks a token before it reads the body.
        by_token = (
            request.path.startswith("/api/")
            and request.path != reverse("api-token")
            and not request.user.is_authenticated
        )
        if size > SMALL_REQUEST_BYTES and not by_token and not getattr(request.user, "is_researcher", False):
            return JsonResponse({"detail": "The request is too large."}, status=413)
        return get_response(request)

    return middleware


class RefusalsAsMessages(MiddlewareMixin):
    """Middleware that turns an action's refusal into a message, on the page where the user pressed the button."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Answers a visit to a page that only a button leads to, such as a preview, with the page above it."""
        is_a_visit = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if is_a_visit and response.status_code == 405 and not request.path.startswith("/api/"):
            return redirect("../")
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        """Goes back with the reason after a ValidationError, and answers 400 to a value that the database refuses."""
        if isinstance(exception, DataError):  # PostgreSQL refuses a NUL character, or a number out of its range.
            return JsonResponse({"detail": "The request holds a value that cannot be stored."}, status=400)
        if not isinstance(exception, ValidationError):
            return None
        messages.error(request, " ".join(exception.messages))
        back = request.headers.get("Referer", "")
        return redirect(back if url_has_allowed_host_and_scheme(back, {request.get_host()}) else "home")
