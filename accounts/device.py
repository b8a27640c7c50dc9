"""Who is signed in on a device, in a cookie that its pages can read. It opens nothing: the session does that.

Every open tab watches it, and covers itself once it names someone else. A page sets it to SIGNED_OUT to sign out
without a network, and the next request that reaches the server then ends the session.
"""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import SESSION_KEY, logout
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

COOKIE, SIGNED_OUT = "person", "out"  # as in static/js/rating/device.js


def device_user(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        noted = request.COOKIES.get(COOKIE, "")
        if noted == SIGNED_OUT:
            if request.method == "POST" and request.path == reverse("api-rating-list"):
                return get_response(request)  # Answers that she gave before signing out may still be delivered.
            logout(request)
        response = get_response(request)
        if request.session.accessed and (person := request.session.get(SESSION_KEY, "")) != noted:
            seconds = settings.SESSION_COOKIE_AGE if person else 0
            response.set_cookie(COOKIE, person, max_age=seconds, secure=settings.SESSION_COOKIE_SECURE, samesite="Lax")
        return response

    return middleware
