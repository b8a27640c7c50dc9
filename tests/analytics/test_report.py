"""The page, the PDF, the workbook and the API all show the same report."""

import pytest

from tests import factories
from tests.markup import tight

from .downloading import download, open_workbook, text_of
from .studies import AWKWARD_NAME, labelled_videos

pytestmark = [pytest.mark.slow, pytest.mark.django_db]

TABLE_5 = {
    "collision": {"accuracy": "0.98", "precision": "0.96", "recall": "1.00", "f1": "0.98"},
    "agitation": {"accuracy": "0.86", "precision": "0.89", "recall": "0.70", "f1": "0.78"},
}
for_each_figure_of_table_5 = pytest.mark.parametrize(
    ("event", "metric", "value"),
    [(event, metric, value) for event, metrics in TABLE_5.items() for metric, value in metrics.items()],
)


@pytest.fixture(scope="module")
def figures(owner, paper_study):
    return owner.client.get(f"/api/v1/reports/{paper_study.pk}/").json()


@pytest.fixture(scope="module")
def page(owner, paper_study):
    return tight(owner.client.get(f"/studies/{paper_study.pk}/report/"))


@pytest.fixture(scope="module")
def pdf(owner, paper_study):
    return text_of(download(owner.client, paper_study, "identifying=1"))


@pytest.fixture(scope="module")
def workbook(owner, paper_study):
    return open_workbook(owner.client, paper_study, identifying=True)


@for_each_figure_of_table_5
def test_the_api_has_the_papers_table_5(figures, event, metric, value):
    assert f"{figures['alarms'][event]['metrics'][metric]['value']:.2f}" == value


@for_each_figure_of_table_5
def test_the_page_has_the_papers_table_5(page, event, metric, value):
    assert f"<td>{event.title()}</td><td>{metric.title()}</td><td>{value}</td>" in page


@for_each_figure_of_table_5
def test_the_pdf_has_the_papers_table_5(pdf, event, metric, value):
    assert f"{event.title()} {metric.title()} {value}" in pdf


@for_each_figure_of_table_5
def test_the_workbook_has_the_papers_table_5(workbook, event, metric, value):
    numbers = {row[:2]: row[2] for row in workbook["Alarms"].values if isinstance(row[2], int | float)}
    assert f"{numbers[event.title(), metric.title()]:.2f}" == value


def test_the_papers_seven_missed_agitations_can_be_played(owner, paper_study):
    page = owner.client.get(f"/studies/{paper_study.pk}/report/clips/?alarm=agitation&cell=fn")
    assert page.text.count("<video") == 7


def test_an_unfinished_rater_costs_the_icc_no_clip(figures):
    about_alarms = [item for item in figures["likert"] if item["part"] == "alarms"]
    assert {item["reliability"]["icc"]["3,k"]["df1"] for item in about_alarms} == {62}


def test_the_pdf_prints_markup_and_korean_as_they_were_typed(pdf):
    assert AWKWARD_NAME in pdf
    assert "알람이 늦어요" in pdf


def test_the_page_escapes_the_studys_name(page):
    assert "<b>réa" not in page
    assert "&lt;b&gt;réa" in page


def test_no_text_becomes_a_formula_in_the_workbook(workbook):
    assert "f" not in {cell.data_type for sheet in workbook for row in sheet.rows for cell in row}


def test_five_of_eight_reads_the_same_in_the_headline_the_table_and_the_workbook(researcher, signed_in):
    study = factories.make_study(researcher, labelled_videos(researcher, [("alarm", True)] * 5 + [("quiet", True)] * 3))
    page = tight(signed_in.get(f"/studies/{study.pk}/report/"))
    assert "collision recall</dt><dd>0.63</dd>" in page
    assert "<td>Recall</td><td>0.63</td>" in page
    cell = next(row[2] for row in open_workbook(signed_in, study)["Alarms"].rows if row[1].value == "Recall")
    assert (cell.value, cell.number_format) == (0.625, "0.00")
