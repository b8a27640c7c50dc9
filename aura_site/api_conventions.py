"""Paging and errors, the same for every endpoint."""

from typing import Any

from django.core.exceptions import ValidationError
from rest_framework.pagination import PageNumberPagination
from rest_framework.response import Response


class Pages(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000


def refusals_as_400(error: Exception, context: dict[str, Any]) -> Response | None:
    from rest_framework.views import exception_handler  # That module reads the settings that name this one.

    if isinstance(error, ValidationError):
        code = {"code": error.code} if getattr(error, "code", None) else {}
        return Response({"detail": " ".join(error.messages)} | code, status=400)
    return exception_handler(error, context)
