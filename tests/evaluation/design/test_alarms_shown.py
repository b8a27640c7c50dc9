import pytest

from evaluation.design.alarms_shown import warnings_before_opening
from tests import factories

BANNER = "Bed exit alarm</span>"


def legend(client, study):
    page = client.get(f"/studies/{study.pk}/preview/overlay_intro/").text
    return page[page.index('<ul class="legend">') :].partition("</ul>")[0]


@pytest.mark.parametrize(("verdict", "is_explained"), [("alarm", True), ("quiet", False), (None, False)])
def test_the_legend_explains_a_banner_in_a_clip_even_if_it_is_not_asked_about(
    signed_in, researcher, verdict, is_explained
):
    study = factories.make_study(researcher, [factories.make_video(researcher, bed_exit=verdict)])
    assert (BANNER in legend(signed_in, study)) == is_explained


def test_the_legend_explains_a_banner_in_the_practice_clip(signed_in, researcher):
    practice = factories.make_video(researcher, bed_exit="alarm")
    assert BANNER in legend(signed_in, factories.make_study(researcher, practice_run_id=practice.latest_run_id))


def test_the_legend_has_no_readout_for_an_event_without_one(signed_in, researcher):
    shown = legend(signed_in, factories.make_study(researcher, optional_events=["bed_exit"]))
    assert BANNER in shown
    assert "<strong>:</strong>" not in shown


@pytest.fixture
def mixed(researcher):
    videos = [factories.make_video(researcher, bed_exit=verdict) for verdict in ("quiet", None, None)]
    return factories.make_draft(researcher, videos, optional_events=["bed_exit"])


def test_a_draft_warns_of_runs_that_did_not_look_for_a_chosen_event(signed_in, mixed):
    page = signed_in.get(f"/studies/{mixed.pk}/").text
    assert 'data-confirm="2 clips were analysed without the bed exit alarm' in page
    assert 'screen-only">2 clips were analysed without the bed exit alarm' in page


def test_the_api_warns_too(signed_in, mixed):
    (warning,) = signed_in.get(f"/api/v1/studies/{mixed.pk}/").json()["warnings"]
    assert warning.startswith("2 clips were analysed without the bed exit alarm")


def test_reprocessing_ends_the_warning(mixed):
    for clip in mixed.clips.all():
        factories.make_run(clip.run.video, bed_exit="unobservable")
    assert warnings_before_opening(mixed) == []


def test_an_event_that_is_not_asked_about_needs_no_warning(draft):
    assert warnings_before_opening(draft) == []
