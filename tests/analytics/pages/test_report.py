"""The report's page, and the page of its robustness analyses."""

import re

from tests.analytics.studies import add_finished_analysis
from tests.markup import tight


def test_the_report_says_that_a_tie_waits_for_a_decision(tied_study, signed_in):
    assert "1 label is tied" in tight(signed_in.get(f"/studies/{tied_study.pk}/report/"))


def test_each_robustness_analysis_has_an_anchor_of_its_own(ten_clips, signed_in):
    for name in ("야간 v1", "주간 v1"):
        add_finished_analysis(ten_clips, name, ["alarm"] * 10)
    anchors = re.findall(r'#(robustness-[^"]*)"', signed_in.get(f"/studies/{ten_clips.pk}/report/robustness/").text)
    report = tight(signed_in.get(f"/studies/{ten_clips.pk}/report/"))
    headings = [re.search(f'id="{anchor}"><h2>(.*?)<', report)[1] for anchor in anchors]
    assert headings == ["Robustness: 야간 v1", "Robustness: 주간 v1"]
