"""A finished robustness analysis against the study's labels."""

from analytics.results.study import current_report
from tests.analytics.studies import TEN_CLIPS, add_finished_analysis


def test_a_profile_has_one_accuracy_throughout_the_report(ten_clips):
    add_finished_analysis(ten_clips, "paper", [verdict for verdict, _ in TEN_CLIPS])
    (analysis,) = current_report(ten_clips).results.sweeps
    comparison = analysis.comparison["collision"]
    everywhere = [
        comparison.rated,
        comparison.this,
        analysis.robustness[0].estimates["collision"],
        *analysis.curves["collision"],
    ]
    assert {(found.accuracy, found.recall, found.specificity) for found in everywhere} == {(0.5, 0.6, 0.4)}


def test_it_is_compared_with_each_rated_profile_apart(two_profiles):
    add_finished_analysis(two_profiles, "stable", ["alarm"] * 14)
    (analysis,) = current_report(two_profiles).results.sweeps
    rated = {profile: found["collision"].rated.accuracy for profile, found in analysis.comparison_by_profile.items()}
    assert rated == {"paper": 0.5, "야간 v1": 1}
    assert analysis.comparison == {}
