"""Site-wide roles. What a person may do in one study is decided in `evaluation`."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from .models import User

Page = Callable[..., HttpResponseBase]


class SignedInRequest(HttpRequest):
    """A request whose user is signed in. Only for type checking: LoginRequiredMiddleware lets no other through."""

    user: User


def caller(request: Request) -> User:
    """The user who made an API request, typed as signed in, which the view's permissions have checked."""
    return cast(User, request.user)


def require_researcher(user: User) -> None:
    """Raises PermissionDenied unless the user is a researcher or an admin."""
    if not user.is_researcher:
        raise PermissionDenied


def require_admin(user: User) -> None:
    """Raises PermissionDenied unless the user is an admin."""
    if not user.is_admin:
        raise PermissionDenied


def _guard(check: Callable[[User], None]) -> Callable[[Page], Page]:
    """A decorator that runs `check` on the request's user before the page."""

    def decorate(page: Page) -> Page:
        @wraps(page)
        def guarded(request: SignedInRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            check(request.user)
            return page(request, *args, **kwargs)

        return guarded

    return decorate


for_researchers = _guard(require_researcher)
for_admins = _guard(require_admin)


class IsResearcher(BasePermission):
    """The API's default permission: it lets in researchers and admins."""

    def has_permission(self, request: Request, view: object) -> bool:
        return getattr(request.user, "is_researcher", False)
