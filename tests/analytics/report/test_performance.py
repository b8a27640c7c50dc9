"""The report's tables of the alarms against the labels."""

from tests.markup import tight


def test_observed_clips_alone_come_second_with_their_coverage(ten_clips, signed_in):
    page = tight(signed_in.get(f"/studies/{ten_clips.pk}/report/"))
    assert page.index("<td>Accuracy</td><td>0.50</td>") < page.index("<td>Accuracy</td><td>0.71</td>")
    assert "Coverage: 7 of 10 labelled clips (70.0%) for collision" in page
