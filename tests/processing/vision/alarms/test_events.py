"""What each event must have, so that a slip in a new one is named here and not deep in the pipeline."""

import pytest

from processing.vision.alarms.events import EVENTS
from processing.vision.alarms.profiles import PROFILE_CLASSES


@pytest.mark.parametrize("event", EVENTS.values(), ids=EVENTS)
def test_some_method_has_the_parameter_that_an_event_names_as_its_threshold(event):
    assert any(event.measure.threshold in profile.model_fields for profile in PROFILE_CLASSES.values())


@pytest.mark.parametrize("name", ["field", "threshold"])
def test_no_two_events_share_a_field_or_a_threshold(name):
    names = [getattr(event.measure, name) for event in EVENTS.values()]
    assert sorted(set(names)) == sorted(names)


@pytest.mark.parametrize("name", ["key", "heading", "readout"])
def test_no_two_series_share_a_name(name):
    names = [getattr(series, name) for event in EVENTS.values() for series in event.measure.series]
    names = list(filter(None, names))
    assert sorted(set(names)) == sorted(names)
