"""The alarms against the labels: unobservable clips, delays, several profiles and subgroups."""

import pytest

from analytics.results.schema import Confusion, Unobserved
from analytics.results.study import current_report
from processing.models import Run
from tests import factories
from tests.analytics.studies import labelled_videos


def performance(study, event="collision"):
    return current_report(study).results.alarms[event]


def values(metrics):
    return {name: metrics[name].value for name in ("recall", "specificity", "accuracy")}


def test_the_leading_figures_count_an_unobservable_clip_as_not_right(ten_clips):
    assert values(performance(ten_clips).metrics) == {"recall": 3 / 5, "specificity": 2 / 5, "accuracy": 5 / 10}


def test_the_observed_clips_have_figures_of_their_own_and_a_coverage(ten_clips):
    found = performance(ten_clips)
    assert values(found.observed_only) == {"recall": 3 / 4, "specificity": 2 / 3, "accuracy": 5 / 7}
    assert found.coverage == 0.7


def test_an_unobservable_clip_that_the_raters_labelled_lowers_only_the_leading_recall(tied_study):
    found = performance(tied_study)
    assert (found.metrics["recall"].value, found.observed_only["recall"].value) == (0.5, 1)


def test_the_delay_runs_from_the_raters_median_onset_to_the_alarm(tied_study):
    delay = performance(tied_study).delay
    assert (delay.n, delay.quartiles[2]) == (1, 4 - 3.25)


def test_an_event_that_a_run_did_not_look_for_is_unobservable(researcher):
    videos = labelled_videos(researcher, [("alarm", True), ("quiet", False), ("alarm", True)])
    for run in Run.objects.filter(video__in=videos[:2]):
        del run.verdicts["agitation"], run.result["agitation"]
        run.save()
    results = current_report(factories.make_study(researcher, videos)).results
    judgements = [clip.judgements["agitation"] for clip in results.clips]
    assert [(judgement.verdict, judgement.cell, judgement.start) for judgement in judgements] == [
        ("unobservable", "unobservable", None),
        ("unobservable", "unobservable", None),
        ("alarm", "tp", 4),
    ]
    agitation = results.alarms["agitation"]
    assert agitation.unobservable == Unobserved(positive=1, negative=1)
    assert agitation.confusion == Confusion(tp=1, fp=0, fn=0, tn=0)
    assert values(agitation.metrics) == {"recall": 1 / 2, "specificity": 0, "accuracy": 1 / 3}
    assert results.alarms["collision"].confusion == Confusion(tp=2, fp=0, fn=0, tn=1)


def test_each_profile_is_scored_on_its_own_clips(two_profiles):
    by_profile = current_report(two_profiles).results.by_profile
    accuracies = {scored.profile: scored.alarms["collision"].metrics["accuracy"].value for scored in by_profile}
    assert accuracies == {"paper": 0.5, "야간 v1": 1}


def test_profiles_are_never_pooled(two_profiles):
    accuracy = performance(two_profiles).metrics["accuracy"]
    assert accuracy.value is None
    assert "Several profiles" in accuracy.note


@pytest.fixture
def subgroups(researcher):
    """By attribute and value. The clips differ in their gendered appearance, and share one camera angle."""
    women = [("alarm", True), ("alarm", True), ("quiet", True), ("unobservable", True), ("alarm", False)]
    men = [("quiet", False), ("quiet", False), ("alarm", False)]
    shared = {"camera_angle": "Vertical"}
    videos = [
        *labelled_videos(researcher, women, attributes=shared | {"gendered_appearance": "Female"}),
        *labelled_videos(researcher, men, attributes=shared | {"gendered_appearance": "Male"}),
        factories.make_video(researcher, collision="alarm", attributes=shared | {"gendered_appearance": "Male"}),
        *labelled_videos(researcher, [("alarm", True)], attributes=shared),
    ]
    found = performance(factories.make_study(researcher, videos))
    return {(group.attribute, group.value): group for group in found.subgroups}


def test_a_subgroup_has_the_figures_of_its_own_clips(subgroups):
    women = subgroups["Gendered appearance", "Female"]
    assert (women.clips, women.n, women.positives, women.negatives) == (5, 5, 4, 1)
    assert women.metrics == {"accuracy": 2 / 5, "precision": 2 / 3, "recall": 2 / 4, "specificity": 0, "f1": 4 / 7}
    # Wilson's limits for 2 of 4 are 0.5 ± z / (2 √(4 + z²)), with z = 1.96.
    assert women.recall_wilson == pytest.approx((0.15, 0.85), abs=1e-4)


def test_a_subgroup_without_positives_has_no_recall(subgroups):
    men = subgroups["Gendered appearance", "Male"]
    assert (men.positives, men.recall_wilson) == (0, None)
    assert men.metrics == {"accuracy": 2 / 3, "precision": 0, "recall": None, "specificity": 2 / 3, "f1": 0}


def test_an_unlabelled_clip_is_in_its_subgroup_but_not_in_its_figures(subgroups):
    men = subgroups["Gendered appearance", "Male"]
    assert (men.clips, men.n, men.negatives) == (4, 3, 3)


def test_clips_without_the_attribute_are_a_subgroup(subgroups):
    rest = subgroups["Gendered appearance", "Not given"]
    assert (rest.clips, rest.metrics["recall"], rest.metrics["specificity"]) == (1, 1, None)


def test_an_attribute_that_all_clips_share_or_lack_makes_no_subgroups(subgroups):
    assert list(subgroups) == [("Gendered appearance", value) for value in ("Female", "Male", "Not given")]
