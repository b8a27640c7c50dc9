"""The labels' source and quorum change only on request."""

import pytest
from django.core.exceptions import PermissionDenied

from accounts.models import AuditEvent
from analytics.results.study import current_report
from evaluation.design import studies
from evaluation.design.labelling import choose_labelling, labelling_of
from evaluation.raters.assignment import give_consent
from evaluation.raters.invitations import invite_rater
from evaluation.raters.participation import withdraw
from processing.models import Video
from tests import factories
from tests.factories import answer


def alarms(study):
    study.refresh_from_db()
    return current_report(study).results.as_json()["alarms"]


def rated_by_one(owner, **video):
    study = factories.make_study(owner, [factories.make_video(owner, collision="alarm", **video)])
    answer(factories.make_rater(study).steps.get(stage="overlay"), collision_alarm=5)
    return study


def test_figures_stay_when_a_second_nurse_consents(researcher):
    study = rated_by_one(researcher)
    before = alarms(study)
    factories.make_rater(study)
    assert before["collision"]["confusion"]["tp"] == 1
    assert alarms(study) == before


def test_imported_labels_stay_when_a_rater_answers(researcher):
    study = factories.make_study(researcher, [factories.make_video(researcher, labels={"collision": True})])
    before = alarms(study)
    answer(factories.make_rater(study).steps.get(stage="about"), age="option_1")
    assert before["collision"]["bases"] == {"imported": 1}
    assert alarms(study) == before


def test_the_quorum_is_three_where_as_many_are_invited(researcher):
    study = factories.make_study(researcher)
    first, *_ = (invite_rater(by=researcher, study=study) for _ in range(5))
    give_consent(first)
    study.refresh_from_db()
    assert (study.label_source, study.quorum) == ("raters", 3)


@pytest.mark.parametrize(("raters_per_clip", "quorum"), [(1, 1), (2, 2), (5, 3)])
def test_the_quorum_is_no_more_than_the_raters_per_clip(researcher, raters_per_clip, quorum):
    assert labelling_of(factories.make_draft(researcher, raters_per_clip=raters_per_clip)).quorum == quorum


def test_a_withdrawn_rater_does_not_raise_the_quorum(researcher, study):
    leaver, *_ = (invite_rater(by=researcher, study=study) for _ in range(3))
    withdraw(by=researcher, participant=leaver)
    assert labelling_of(study).quorum == 2


def test_labels_imported_before_anyone_consents_are_used(researcher):
    study = factories.make_study(researcher)
    Video.objects.update(labels={"collision": False})
    assert alarms(study)["collision"]["bases"] == {"imported": 2}


def test_a_label_for_an_event_that_the_study_does_not_ask_about_is_not_a_source(study):
    Video.objects.update(labels={"fall": True})
    assert labelling_of(study).source == "raters"


def test_a_choice_is_stored_and_logged(researcher, study):
    choose_labelling(by=researcher, study=study, source="imported", quorum=2)
    study.refresh_from_db()
    assert labelling_of(study) == ("imported", 2)
    assert AuditEvent.objects.get(action="chose labels").detail == "imported, quorum 2"


def test_a_choice_outlasts_the_first_consent(researcher, study):
    choose_labelling(by=researcher, study=study, source="imported", quorum=5)
    factories.make_rater(study)
    study.refresh_from_db()
    assert labelling_of(study) == ("imported", 5)


def test_a_closed_studys_labels_can_still_be_chosen(researcher, study):
    studies.close_study(by=researcher, study=study)
    choose_labelling(by=researcher, study=study, source="raters", quorum=4)
    study.refresh_from_db()
    assert (study.status, study.quorum) == ("closed", 4)


def test_an_outsider_cannot_choose(colleague, study):
    with pytest.raises(PermissionDenied):
        choose_labelling(by=colleague, study=study, source="imported", quorum=2)


@pytest.mark.parametrize("choice", [{"source": "raters", "quorum": 0}, {"source": "guesses", "quorum": 2}])
def test_the_report_stores_no_impossible_choice(signed_in, study, choice):
    signed_in.post(f"/studies/{study.pk}/report/", choice)
    study.refresh_from_db()
    assert (study.label_source, study.quorum) == ("", None)


def test_the_report_offers_unused_votes_and_switches_on_request(signed_in, researcher):
    study = rated_by_one(researcher, labels={"collision": False})
    assert "Use the raters' majority" in signed_in.get(f"/studies/{study.pk}/report/").text
    signed_in.post(f"/studies/{study.pk}/report/", {"source": "raters", "quorum": 1})
    assert alarms(study)["collision"]["bases"] == {"majority": 1}


def test_the_report_offers_labels_that_were_imported_later(signed_in, researcher):
    study = factories.make_study(researcher)
    factories.make_rater(study)
    Video.objects.update(labels={"collision": False})
    assert "2 clips have imported labels, which are not used" in signed_in.get(f"/studies/{study.pk}/report/").text


def test_the_report_offers_a_higher_quorum_once_there_are_more_raters(signed_in, researcher):
    study = rated_by_one(researcher)
    assert "Require" not in signed_in.get(f"/studies/{study.pk}/report/").text
    factories.make_rater(study)
    assert "Require 2 votes" in signed_in.get(f"/studies/{study.pk}/report/").text


def test_a_copy_settles_its_labelling_anew(researcher):
    copy = studies.copy_study(by=researcher, study=rated_by_one(researcher))
    assert labelling_of(copy) == ("raters", 3)
