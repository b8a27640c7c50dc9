"""The pages that play the clips behind a figure, and those that wait for a decision."""

import re
from html import unescape

import pytest

from analytics.models import Adjudication
from analytics.results.schema import Confusion
from analytics.results.study import current_report
from tests.markup import tight

THE_TIE = {"clip": 2, "alarm": "collision"}


def adjudication_of(study):
    return f"/studies/{study.pk}/report/adjudication/"


@pytest.mark.slow
def test_each_count_of_a_confusion_matrix_opens_just_its_clips(two_profiles, signed_in):
    report = signed_in.get(f"/studies/{two_profiles.pk}/report/").text
    links = re.findall(r'href="([^"]*/report/clips/\?[^"]+)"[^>]*>(\d+)</a>', report)
    assert len(links) == 2 * (6 + 2)
    played = {link: signed_in.get(unescape(link)).text.count("<video") for link, _ in links}
    assert played == {link: int(count) for link, count in links}


def test_the_labels_without_a_majority_are_listed_with_the_tie_first(tied_study, signed_in):
    page = tight(signed_in.get(adjudication_of(tied_study)))
    assert re.findall(r"<h3>(C\d+): was there (\w+)\?<span[^>]*>(.*?)<", page) == [
        ("C02", "collision", "1 yes, 1 no"),
        ("C01", "agitation", "0 yes, 0 no"),
        ("C02", "agitation", "0 yes, 0 no"),
        ("C03", "agitation", "0 yes, 0 no"),
        ("C04", "collision", "0 yes, 0 no"),
        ("C04", "agitation", "0 yes, 0 no"),
    ]


@pytest.mark.parametrize(
    ("label", "confusion"),
    [("yes", Confusion(tp=1, fp=0, fn=1, tn=0)), ("no", Confusion(tp=1, fp=0, fn=0, tn=1))],
    ids=["yes", "no"],
)
def test_a_decision_puts_the_tied_clip_in_the_confusion_matrix(tied_study, signed_in, label, confusion):
    signed_in.post(adjudication_of(tied_study), THE_TIE | {"label": label})
    assert current_report(tied_study).results.alarms["collision"].confusion == confusion


def test_a_decision_can_be_undone(tied_study, signed_in):
    decided = signed_in.post(adjudication_of(tied_study), THE_TIE | {"label": "yes"}, follow=True)
    assert tight(decided).count(">Undo</button>") == 1
    undone = signed_in.post(adjudication_of(tied_study), THE_TIE, follow=True)
    assert ">Undo</button>" not in tight(undone)
    assert current_report(tied_study).results.labels_with_basis("tie") == 1


def test_a_decision_on_an_unknown_event_is_refused_in_words(tied_study, signed_in):
    page = signed_in.post(adjudication_of(tied_study), THE_TIE | {"alarm": "fall", "label": "yes"}, follow=True)
    assert "There is no such alarm." in page.text
    assert not Adjudication.objects.exists()


def test_a_researcher_from_outside_the_study_can_neither_see_nor_decide_its_ties(tied_study, colleague):
    assert colleague.client.get(adjudication_of(tied_study)).status_code == 404
    assert colleague.client.post(adjudication_of(tied_study), THE_TIE | {"label": "yes"}).status_code == 404
    assert not Adjudication.objects.exists()
