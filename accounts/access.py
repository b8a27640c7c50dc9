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
    """For type checking: LoginRequiredMiddleware has let no one else through."""

    user: User


def caller(request: Request) -> User:
    return cast(User, request.user)


def require_researcher(user: User) -> None:
    if not user.is_researcher:
        raise PermissionDenied


def require_admin(user: User) -> None:
    if not user.is_admin:
        raise PermissionDenied


def _guard(check: Callable[[User], None]) -> Callable[[Page], Page]:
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
    def has_permission(self, request: Request, view: object) -> bool:
        return getattr(request.user, "is_researcher", False)
