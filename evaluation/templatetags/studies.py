"""Filters for what every page of a study shows, whichever app's view renders it."""

from django.template import Library

from ..design.alarms_shown import warnings_before_opening

register = Library()
register.filter(warnings_before_opening)
