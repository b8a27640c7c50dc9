"""What the endpoints of every app do alike."""

from typing import Any

from django_filters.rest_framework import FilterSet, UUIDFilter
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.serializers import BaseSerializer


class AnyAccept(DefaultContentNegotiation):
    """For endpoints that send files: a player's `Accept: video/*` must not be refused for want of JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


def validated(serializer_class: type[BaseSerializer], request: Request, **options: Any) -> dict[str, Any]:
    serializer = serializer_class(data=request.data, context={"request": request}, **options)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def by_id(**paths: str) -> type[FilterSet]:
    """Filters on plain ids. django-filter's own would answer differently for an id that exists but is not yours."""
    return type("IdFilter", (FilterSet,), {name: UUIDFilter(path) for name, path in paths.items()})


def validated_query(serializer_class: type[BaseSerializer], request: Request) -> dict[str, Any]:
    serializer = serializer_class(data=request.query_params)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
