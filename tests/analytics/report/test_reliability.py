"""The report's tables of how well the raters agree."""

import pytest

from analytics.results.study import current_report
from tests.markup import tight

pytestmark = [pytest.mark.slow, pytest.mark.django_db]


@pytest.fixture(scope="module")
def iccs(shared_clips):
    return current_report(shared_clips).results.likert[0].reliability.icc


def test_leniency_lowers_the_icc_where_each_clip_goes_to_only_some_raters(iccs):
    assert iccs["Q,k"].value < iccs["3,k"].value - 0.05


def test_the_report_leads_with_the_icc_that_counts_leniency(owner, shared_clips, iccs):
    page = tight(owner.client.get(f"/studies/{shared_clips.pk}/report/"))
    table = page.partition("<h3>ICC(Q,k), the")[2].partition("</table>")[0]
    assert f"<td>Visual tone</td><td>{iccs['Q,k'].value:.2f}</td>" in table
