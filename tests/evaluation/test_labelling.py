"""The labels' source and quorum change only on request."""

from analytics.results.study import current_report
from evaluation.design import studies
from evaluation.design.labelling import labelling_of
from evaluation.raters.assignment import give_consent
from evaluation.raters.invitations import invite_rater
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


def test_imported_labels_stay_when_a_nurse_gives_her_age(researcher):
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


def test_labels_imported_before_anyone_consents_are_used(researcher):
    study = factories.make_study(researcher)
    Video.objects.update(labels={"collision": False})
    assert alarms(study)["collision"]["bases"] == {"imported": 2}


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
