"""The data folder, the backup and the saved report of every release open in this version."""

import json
import re
import shutil
from pathlib import Path

import pytest

from analytics.report.document import lay_out
from analytics.results.answers import answers_from
from analytics.results.schema import Results
from analytics.results.study import Report
from processing.vision.alarms.events import EVENTS
from tests.live_site import LiveSite

from .__main__ import SECRET

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))


def facts_of(release):
    """The ids of its study and saved report, and that report as the release's API gave it."""
    return json.loads((release / "facts.json").read_text())


@pytest.fixture(scope="module", params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def facts(release):
    return facts_of(release)


@pytest.fixture(scope="module", params=["data folder", "backup"])
def site(request, release, tmp_path_factory):
    site = LiveSite(tmp_path_factory.mktemp("site"), **SECRET)
    if request.param == "backup":
        site.run("restore", release / "backup.zip")
    else:
        shutil.unpack_archive(release / "data.zip", site.data)
    with site:
        yield site.connect()


@pytest.fixture(scope="module")
def browser(site):
    return site.signed_in_client()


@pytest.fixture(scope="module")
def current(site, facts):
    return site.get(f"reports/{facts['study']}/")


@pytest.fixture(scope="module")
def runs(site):
    runs = site.get("runs/")["results"]
    assert runs
    return runs


def test_the_saved_report_is_unchanged(site, facts):
    assert site.get(f"reports/{facts['study']}/?saved={facts['saved']}") == facts["report"]


@pytest.mark.parametrize("part", ["flow", "clips", "design"])
def test_the_current_report_has_the_same_study(current, facts, part):
    assert current[part] == facts["report"][part]


@pytest.mark.parametrize("part", ["profile", "robustness", "curves"])
def test_the_current_report_has_the_same_robustness_results(current, facts, part):
    (now,), (then,) = current["sweeps"], facts["report"]["sweeps"]
    assert now[part] == then[part]


def test_the_report_says_which_release_computed_the_alarms(browser, facts, release):
    assert f"computed with AURA {release.name}" in browser.get(f"/studies/{facts['study']}/report/").text


def test_the_saved_report_has_its_page(browser, facts):
    page = browser.get(f"/studies/{facts['study']}/report/?saved={facts['saved']}")
    assert page.status_code == 200
    assert facts["report"]["name"] in page.text


@pytest.mark.parametrize(("query", "signature"), [("", b"%PDF"), ("&kind=zip", b"PK")], ids=["pdf", "zip"])
def test_the_saved_report_downloads(browser, facts, query, signature):
    file = browser.get(f"/studies/{facts['study']}/report/download/?saved={facts['saved']}{query}")
    assert file.status_code == 200
    assert file.content.startswith(signature)


def test_every_run_has_its_overlay(browser, runs):
    assert {browser.get(f"/api/v1/runs/{run['id']}/overlay/").content[4:8] for run in runs} == {b"ftyp"}


def test_every_video_has_its_page(browser, runs):
    assert {browser.get(f"/library/{run['video']}/").status_code for run in runs} == {200}


def test_every_run_can_be_rescored_from_its_landmarks(site, runs):
    rescored = [site.post(f"runs/{run['id']}/rescore/", **run["profile_values"]) for run in runs]
    assert [result["duration"] for result in rescored] == [run["result"]["duration"] for run in runs]


def test_rescoring_finds_the_alarms_that_raters_saw(site, runs):
    for run in runs:
        assert run["result"].items() <= site.post(f"runs/{run['id']}/rescore/", **run["profile_values"]).items()


def test_a_videos_timeline_has_lanes_only_for_its_runs_events(browser, runs):
    for run in runs:
        page = browser.get(f"/library/{run['video']}/?run={run['id']}").text
        assert re.findall(r'"event": "(\w+)"', page) == [key for key in EVENTS if key in run["result"]]


def test_a_runs_frames_have_columns_only_for_its_events(browser, runs):
    for run in runs:
        header = browser.get(f"/api/v1/runs/{run['id']}/frames/").text.splitlines()[0].split(",")
        assert EVENTS.keys() & header == EVENTS.keys() & run["result"]


def test_a_raters_link_still_works(site, facts):
    link = site.get(f"studies/{facts['study']}/raters/")["results"][0]["link"]
    assert "You are invited" in site.client().get(link).text


def test_saved_results_come_back_equal_through_their_types(facts):
    assert Results.model_validate(facts["report"]).as_json() == facts["report"]


@pytest.fixture(scope="module")
def saved_by_0_1_0():
    return Results.model_validate(facts_of(Path(__file__).with_name("0.1.0"))["report"])


@pytest.fixture(scope="module")
def document(saved_by_0_1_0):
    return lay_out(Report(saved_by_0_1_0, answers_from([])), with_free_text=False)


def rows_under(document, title):
    (table,) = [block for section in document.sections for block in section.blocks if block.title == title]
    return table.rows


def test_a_report_saved_by_0_1_0_leads_with_its_own_icc(document, saved_by_0_1_0):
    rows = rows_under(document, "ICC(3,k), the paper's Table 4")
    leading = {label: icc.value for label, icc, *_ in rows if icc != "–"}
    saved = {item.label: item.reliability.icc["3,k"].value for item in saved_by_0_1_0.likert if item.reliability}
    assert leading == pytest.approx({label: value for label, value in saved.items() if value is not None})


def test_a_report_saved_by_0_1_0_shows_its_own_accuracy(document):
    assert rows_under(document, "Performance, the paper's Table 5")[0][:3] == ["Collision", "Accuracy", "0.50"]


def test_a_report_saved_by_0_1_0_says_so(document):
    assert "saved by AURA 0.1.0" in document.warning
