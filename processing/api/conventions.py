"""What the endpoints of every app do alike."""

from typing import Any

from django_filters.rest_framework import FilterSet, UUIDFilter
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.serializers import BaseSerializer


class AnyAccept(DefaultContentNegotiation):
    """Ignores the Accept header. Where files are sent, a player's `video/*` must not be refused for want of JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


def validated(serializer_class: type[BaseSerializer], request: Request, **options: Any) -> dict[str, Any]:
    """The request's body as the serializer cleans it. Raises DRF's ValidationError, which is answered with 400."""
    return _cleaned(serializer_class(data=request.data, context={"request": request}, **options))


def validated_query(serializer_class: type[BaseSerializer], request: Request) -> dict[str, Any]:
    """As `validated`, for the query string."""
    return _cleaned(serializer_class(data=request.query_params))


def _cleaned(serializer: BaseSerializer) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def id_filters(**paths: str) -> type[FilterSet]:
    """A FilterSet that takes an id in each named query parameter, and matches it with the field at that path.

    django-filter's own would answer differently for an id that exists but is not the caller's.
    """
    return type("IdFilter", (FilterSet,), {name: UUIDFilter(path) for name, path in paths.items()})
