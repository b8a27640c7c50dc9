"""The alarms against the labels: unobservable clips, several profiles, rounding, and the links into the clips."""

import io
import re
import zipfile
from html import unescape

import openpyxl
import pytest

from analytics.models import RobustnessAnalysis
from analytics.report.blocks import number, percent
from analytics.results.study import current_report
from tests import factories
from tests.markup import tight

from .test_report import assert_r_agrees, download

# Ten clips, of which the system gets five right and cannot see three.
CLIPS = [("alarm", True)] * 3 + [("quiet", False)] * 2 + [("alarm", False), ("quiet", True), ("unobservable", True)]
CLIPS += [("unobservable", False)] * 2


def labelled_videos(owner, clips, **fields):
    return [
        factories.make_video(
            owner, collision=verdict, agitation=verdict, labels={"collision": label, "agitation": label}, **fields
        )
        for verdict, label in clips
    ]


def swept(study, name, verdicts):
    """A finished robustness analysis in which every variation gives these verdicts."""
    letters = dict.fromkeys(["collision", "agitation"], "".join(verdict[0] for verdict in verdicts))
    groups = [("baseline", 0.3), ("radii", 0.3), ("Fold", 0.3), ("curve", 0.1), ("curve", 0.9)]
    variants = [
        {"group": group, "name": group, "thresholds": dict.fromkeys(letters, at), "verdicts": letters}
        for group, at in groups
    ]
    return RobustnessAnalysis.objects.create(study=study, profile_name=name, variants=variants)


def values(metrics):
    return {name: metrics[name]["value"] for name in ("recall", "specificity", "accuracy")}


@pytest.fixture
def study(researcher):
    return factories.make_study(researcher, labelled_videos(researcher, CLIPS))


@pytest.fixture
def two_profiles(researcher):
    right = labelled_videos(researcher, [("alarm", True), ("quiet", False)] * 2, profile="야간 v1")
    return factories.make_study(researcher, right + labelled_videos(researcher, CLIPS))


def test_the_leading_figures_count_an_unobservable_clip_as_not_right(study):
    found = current_report(study).results.as_json()["alarms"]["collision"]
    assert values(found["metrics"]) == {"recall": 3 / 5, "specificity": 2 / 5, "accuracy": 5 / 10}
    assert values(found["observed_only"]) == {"recall": 3 / 4, "specificity": 2 / 3, "accuracy": 5 / 7}
    assert found["coverage"] == 0.7


def test_observed_clips_alone_come_second_with_their_coverage(study, signed_in):
    page = tight(signed_in.get(f"/studies/{study.pk}/report/"))
    assert page.index("<td>Accuracy</td><td>0.50</td>") < page.index("<td>Accuracy</td><td>0.71</td>")
    assert "Coverage: 7 of 10 labelled clips (70.0%) for collision" in page


def test_a_profile_has_one_accuracy_throughout_the_report(study):
    swept(study, "paper", [verdict for verdict, _ in CLIPS])
    (sweep,) = current_report(study).results.as_json()["sweeps"]
    comparison = sweep["comparison"]["collision"]
    everywhere = [
        comparison["rated"],
        comparison["this"],
        sweep["robustness"][0]["collision"],
        *sweep["curves"]["collision"],
    ]
    assert {(found["accuracy"], found["recall"], found["specificity"]) for found in everywhere} == {(0.5, 0.6, 0.4)}


def test_each_count_of_a_confusion_matrix_opens_just_its_clips(two_profiles, signed_in):
    report = f"/studies/{two_profiles.pk}/report/"
    links = re.findall(r'href="([^"]*/report/clips/\?[^"]+)"[^>]*>(\d+)</a>', signed_in.get(report).text)
    assert len(links) == 2 * (6 + 2)
    for link, count in links:
        assert signed_in.get(unescape(link)).text.count("<video") == int(count)


def test_profiles_are_never_pooled(two_profiles):
    swept(two_profiles, "stable", ["alarm"] * 14)
    figures = current_report(two_profiles).results.as_json()
    accuracies = {
        each["profile"]: values(each["alarms"]["collision"]["metrics"])["accuracy"] for each in figures["by_profile"]
    }
    assert accuracies == {"paper": 0.5, "야간 v1": 1}
    assert figures["alarms"]["collision"]["metrics"]["accuracy"]["value"] is None
    compared = figures["sweeps"][0]["comparison_by_profile"]
    assert {profile: found["collision"]["rated"]["accuracy"] for profile, found in compared.items()} == accuracies


def test_r_agrees_on_each_profile_and_on_unobservable_clips(two_profiles, signed_in, tmp_path):
    zipfile.ZipFile(io.BytesIO(download(signed_in, two_profiles, "kind=zip"))).extractall(tmp_path)
    assert_r_agrees(tmp_path)


def test_each_robustness_analysis_has_an_anchor_of_its_own(study, signed_in):
    for name in ("야간 v1", "주간 v1"):
        swept(study, name, ["alarm"] * 10)
    anchors = re.findall(r'#(robustness-[^"]*)"', signed_in.get(f"/studies/{study.pk}/report/robustness/").text)
    report = tight(signed_in.get(f"/studies/{study.pk}/report/"))
    assert [re.search(f'id="{anchor}"><h2>(.*?)<', report)[1] for anchor in anchors] == [
        "Robustness: 야간 v1",
        "Robustness: 주간 v1",
    ]


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (0.625, "0.63"),
        (3.125, "3.13"),
        (-0.625, "-0.63"),
        (1.005, "1.01"),
        (0.1 + 0.525 - 1e-16, "0.63"),
        (-0.001, "0.00"),
    ],
)
def test_a_half_is_rounded_away_from_zero_as_in_a_spreadsheet(value, shown):
    assert number(value) == shown


def test_a_percentage_is_rounded_the_same_way():
    assert percent(1 / 16) == "6.3%"


def test_five_of_eight_reads_the_same_in_the_headline_the_table_and_the_workbook(researcher, signed_in):
    study = factories.make_study(researcher, labelled_videos(researcher, [("alarm", True)] * 5 + [("quiet", True)] * 3))
    page = tight(signed_in.get(f"/studies/{study.pk}/report/"))
    assert "collision recall</dt><dd>0.63</dd>" in page
    assert "<td>Recall</td><td>0.63</td>" in page
    sheet = openpyxl.load_workbook(io.BytesIO(download(signed_in, study, "kind=xlsx")))["Alarms"]
    cell = next(row[2] for row in sheet.rows if row[1].value == "Recall")
    assert (cell.value, cell.number_format) == (0.625, "0.00")
