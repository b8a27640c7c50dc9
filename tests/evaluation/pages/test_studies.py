"""The list of studies, and what a study's overview counts and shows."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from evaluation.raters.participation import withdraw
from tests import factories
from tests.evaluation.answering import finish, finish_all
from tests.factories import answer
from tests.markup import tight


def overview(client, study):
    return tight(client.get(f"/studies/{study.pk}/"))


def test_a_demo_can_be_added_beside_other_studies(signed_in, researcher):
    factories.make_draft(researcher)
    assert "Add a demo study" in signed_in.get("/").text


def test_the_withdrawn_are_not_among_those_who_should_finish(signed_in, researcher):
    study = factories.make_study(researcher, 1)
    finish_all(factories.make_rater(study))
    withdraw(by=researcher, participant=factories.make_rater(study))
    assert "raters finished; 1 more withdrew</dt><dd>1 of 1</dd>" in overview(signed_in, study)


def test_a_clip_that_will_not_play_is_named(signed_in, researcher):
    study = factories.make_study(researcher, [factories.make_video(researcher, "broken.mp4")])
    answer(factories.make_rater(study).steps.get(stage="overlay"), will_not_play=True)
    assert "broken.mp4</a></td><td>for 1 rater</td>" in overview(signed_in, study)


def test_the_overview_shows_the_ratings_per_clip(signed_in, researcher):
    study = factories.make_study(researcher, 3, raters_per_clip=2, expected_raters=2)
    finish(factories.make_rater(study).steps.get(stage="overlay", clip__number=2))
    page = overview(signed_in, study)
    assert '0&nbsp;of&nbsp;2</th><td>2</td><td class="muted">C01, C03</td>' in page
    assert '1&nbsp;of&nbsp;2</th><td>1</td><td class="muted">C02</td>' in page
    assert "3 clips are still short of raters" in page


@pytest.mark.parametrize("address", ["/library/", "/api/v1/videos/", "/studies/{}/", "/api/v1/studies/{}/raters/"])
def test_a_list_needs_no_more_queries_as_it_grows(signed_in, researcher, study, address):
    def queries_after_growing():
        for _ in range(3):
            factories.make_rater(study)
            factories.make_video(researcher)
        with CaptureQueriesContext(connection) as queries:
            assert signed_in.get(address.format(study.pk)).status_code == 200
        return len(queries)

    assert queries_after_growing() == queries_after_growing()
