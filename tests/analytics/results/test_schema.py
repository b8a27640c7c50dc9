"""Results survive being stored as JSON. tests/released checks the same of those that a release saved."""

import json

import pytest

from analytics.results.schema import Performance, Results, Unpooled
from analytics.results.study import current_report
from tests.analytics.studies import add_finished_analysis


def as_stored(results):
    return json.dumps(results.as_json(), allow_nan=False)


@pytest.mark.parametrize("name", ["ten_clips", "two_profiles", "tied_study"])
def test_live_results_come_back_equal_from_their_json(db, request, name):
    study = request.getfixturevalue(name)
    add_finished_analysis(study, "stable", ["alarm"] * study.clips.count())
    live = current_report(study).results
    read = Results.model_validate(json.loads(as_stored(live)))
    assert read.as_json() == live.as_json()
    assert as_stored(read) == as_stored(live)  # The order of the keys is the order of a report's rows.
    assert read == live


@pytest.mark.parametrize(("name", "kind"), [("ten_clips", Performance), ("two_profiles", Unpooled)])
def test_an_alarms_figures_come_back_as_the_type_that_they_were(db, request, name, kind):
    live = current_report(request.getfixturevalue(name)).results
    assert {type(found) for found in Results.model_validate(live.as_json()).alarms.values()} == {kind}
