"""Who is signed in on a device, in a cookie that its pages can read. It opens nothing: the session does that.

Every open rating page watches it, and empties itself once it names someone else. A page sets it to SIGNED_OUT to sign
out without a network, and the next request that reaches the server then ends the session.
"""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import SESSION_KEY, logout
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

# Both as in static/js/device.js.
COOKIE = "person"
SIGNED_OUT = "out"


def device_user(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware that keeps the cookie up to date, and ends the session of a device that signed out offline."""

    def middleware(request: HttpRequest) -> HttpResponse:
        noted = request.COOKIES.get(COOKIE, "")
        if noted == SIGNED_OUT:
            if request.method == "POST" and request.path == reverse("api-rating-list"):
                return get_response(request)  # Answers that the rater gave before signing out may still be delivered.
            logout(request)
        response = get_response(request)
        if request.session.accessed:
            _note_person(request, response, noted)
        return response

    return middleware


def _note_person(request: HttpRequest, response: HttpResponse, noted: str) -> None:
    """Sets the cookie to the session's user, or deletes it if there is none. `noted` is what the device sent."""
    session = request.session
    person = session.get(SESSION_KEY, "")
    if not person and "text/html" not in request.headers.get("Accept", ""):
        # A late reply to one nurse's script or player must not delete the cookies of the next, as Django would.
        request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
    elif person != noted or (person and session.modified):
        seconds = session.get_expiry_age() if person else 0
        response.set_cookie(COOKIE, person, max_age=seconds, secure=settings.SESSION_COOKIE_SECURE, samesite="Lax")
