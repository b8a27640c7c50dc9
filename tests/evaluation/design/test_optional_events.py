"""A study asks about bed exit only if its researcher chooses."""

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from analytics.results.study import current_report
from evaluation.design.studies import change_study, copy_study
from evaluation.models import Study
from evaluation.paper_questionnaire import built_in_questions, paper_questionnaire
from processing.vision.alarms.events import EVENTS
from tests import factories
from tests.analytics.downloading import download
from tests.forms import Form

CHOSEN = {"optional_events": ["bed_exit"]}


@pytest.fixture
def asking(researcher):
    return factories.make_draft(researcher, **CHOSEN)


def stored():
    return Study.objects.get().optional_events


def test_a_new_study_does_not_ask(draft):
    assert "bed_exit" not in str(draft.questionnaire)


def test_its_questions_follow_those_about_the_other_events(asking):
    assert asking.instrument.questions == built_in_questions(list(EVENTS.values()))


def test_choosing_it_and_thinking_again_leaves_the_questionnaire_as_it_was(researcher, asking):
    assert change_study(by=researcher, study=asking, optional_events=[]).questionnaire == paper_questionnaire()


def test_choosing_it_again_keeps_its_rewording(signed_in, researcher, asking):
    Form.at(signed_in, reverse("study-wording", args=[asking.pk]), "bed_exit_seen-text").send(
        {"bed_exit_seen-text": "Out?"}
    )
    assert change_study(by=researcher, study=asking, **CHOSEN).instrument.by_key["bed_exit_seen"].text == "Out?"


def test_rewording_cannot_drop_its_questions(researcher, asking):
    with pytest.raises(ValidationError, match="“Bed exit seen” can be reworded, but not removed"):
        change_study(by=researcher, study=asking, questionnaire=paper_questionnaire())


def test_a_questionnaire_without_it_is_taken_together_with_that_choice(researcher, asking):
    change_study(by=researcher, study=asking, questionnaire=paper_questionnaire(), optional_events=[])
    assert stored() == []


def test_a_copy_asks_too(researcher, asking):
    assert copy_study(by=researcher, study=asking).optional_events == ["bed_exit"]


def test_an_open_study_cannot_begin_to_ask(researcher, study):
    with pytest.raises(ValidationError):
        change_study(by=researcher, study=study, **CHOSEN)


def test_it_is_chosen_with_a_new_study(signed_in):
    Form.at(signed_in, "/studies/new/", "name").send({"name": "Falls", "bed_exit": "on"})
    assert stored() == ["bed_exit"]


def test_it_is_chosen_in_the_settings(signed_in, draft):
    Form.at(signed_in, f"/studies/{draft.pk}/settings/", "name").send({"bed_exit": "on"})
    assert stored() == ["bed_exit"]


def test_it_is_dropped_in_the_settings(signed_in, asking):
    Form.at(signed_in, f"/studies/{asking.pk}/settings/", "name").send({"bed_exit": None})
    assert stored() == []


def test_a_stale_settings_page_keeps_a_colleagues_choice(signed_in, researcher, draft):
    stale = Form.at(signed_in, f"/studies/{draft.pk}/settings/", "name")
    change_study(by=researcher, study=draft, **CHOSEN)
    stale.send({"name": "Renamed"})
    assert (Study.objects.get().name, stored()) == ("Renamed", ["bed_exit"])


def test_it_is_chosen_through_the_api(signed_in, draft):
    reply = signed_in.patch(f"/api/v1/studies/{draft.pk}/", CHOSEN, "application/json").json()
    assert reply["optional_events"] == stored() == ["bed_exit"]


def test_the_api_refuses_an_event_that_is_not_optional(signed_in, draft):
    reply = signed_in.patch(f"/api/v1/studies/{draft.pk}/", {"optional_events": ["collision"]}, "application/json")
    assert reply.status_code == 400


def test_the_ethics_packet_names_it(signed_in, asking):
    assert "leaving the bed or falling from it" in signed_in.get(f"/studies/{asking.pk}/packet/").text


@pytest.fixture
def rated(researcher):
    """Its one rater saw an exit in every clip. The last was analysed with the alarm switched off."""
    videos = [factories.make_video(researcher, bed_exit=verdict) for verdict in ("alarm", "quiet", None)]
    study = factories.make_study(researcher, videos, protocol="blind_first", **CHOSEN)
    for step in factories.make_rater(study).steps.filter(stage="clean"):
        factories.answer(step, bed_exit_seen="yes", bed_exit_onset=3.0)
    study.refresh_from_db()
    return study


def test_the_report_scores_it_and_never_takes_a_switched_off_alarm_as_quiet(rated):
    judgements = [clip.judgements["bed_exit"] for clip in current_report(rated).results.clips]
    assert [(each.label, each.verdict) for each in judgements] == [
        (True, "alarm"),
        (True, "quiet"),
        (True, "unobservable"),
    ]


def test_the_reports_page_shows_it(signed_in, rated):
    assert "Bed exit" in signed_in.get(f"/studies/{rated.pk}/report/").text


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "signature"), [("pdf", b"%PDF"), ("xlsx", b"PK"), ("zip", b"PK")])
def test_the_report_downloads(signed_in, rated, kind, signature):
    assert download(signed_in, rated, f"kind={kind}").startswith(signature)
