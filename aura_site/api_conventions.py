"""Paging and errors, the same for every endpoint."""

from typing import Any

from django.core.exceptions import ValidationError
from rest_framework.pagination import PageNumberPagination
from rest_framework.response import Response
lazy from rest_framework.views import exception_handler  # That module reads the settings that name this one.


class Pages(PageNumberPagination):
    """Pages of 100 results, or of as many as `?page_size=` asks for, up to 1,000."""

    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000


def refusals_as_400(error: Exception, context: dict[str, Any]) -> Response | None:
    """Answers an action's ValidationError with 400, its `detail` and any `code`. DRF handles the other errors."""

    if isinstance(error, ValidationError):
        body = {"detail": " ".join(error.messages)}
        if code := getattr(error, "code", None):
            body["code"] = code
        return Response(body, status=400)
    return exception_handler(error, context)
