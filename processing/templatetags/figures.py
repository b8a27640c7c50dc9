"""Figures in templates, rounded as in the report's tables."""

from django.template import Library

from ..formats.rounding import rounded

register = Library()


@register.filter
def figure(value: float | None) -> str:
    """With two decimals, or a dash for none."""
    return "–" if value is None else rounded(value, "z.2f")


@register.filter
def percent(share: float) -> str:
    return rounded(share, ".1%")
