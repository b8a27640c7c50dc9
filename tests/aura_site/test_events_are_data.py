"""No column, template, script or style names an event, so that adding one touches none of them."""

import re
from pathlib import Path

import pytest
from django.apps import apps

from processing.vision.alarms.events import EVENTS

ROOT = Path(__file__).parents[2]
AN_EVENT = re.compile("|".join(EVENTS), re.IGNORECASE)


@pytest.mark.parametrize("pattern", ["templates/**/*.html", "static/**/*.js", "static/**/*.css", "analytics/**/*.R"])
def test_no_file_names_an_event(pattern):
    files = list(ROOT.glob(pattern))
    assert files
    assert [file.name for file in files if AN_EVENT.search(file.read_text())] == []


def test_no_column_names_an_event():
    columns = [f"{model.__name__}.{field.name}" for model in apps.get_models() for field in model._meta.fields]
    assert [column for column in columns if AN_EVENT.search(column)] == []
