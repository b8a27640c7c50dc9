import json
import shutil
from pathlib import Path

import pytest

from analytics.report.document import lay_out
from analytics.results.answers import answers_from
from analytics.results.schema import Results
from analytics.results.study import Report
from tests.live_site import LiveSite

from .__main__ import SECRET

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
@pytest.mark.parametrize("kept_as", ["data folder", "backup"])
def test_what_a_release_stored_opens_whole(release, kept_as, tmp_path):
    facts, site = json.loads((release / "facts.json").read_text()), LiveSite(tmp_path, **SECRET)
    if kept_as == "backup":
        site.run("restore", release / "backup.zip")
    else:
        shutil.unpack_archive(release / "data.zip", site.data)
    with site:
        study, saved, browser = facts["study"], f"?saved={facts['saved']}", site.connect().signed_in_client()
        assert site.get(f"reports/{study}/{saved}") == facts["report"]
        now = site.get(f"reports/{study}/")
        assert (now["flow"], now["clips"]) == (facts["report"]["flow"], facts["report"]["clips"])
        assert now["design"] == facts["report"]["design"]
        assert f"computed with AURA {release.name}" in browser.get(f"/studies/{study}/report/").text
        for query in (saved, f"download/{saved}", f"download/{saved}&kind=zip"):
            assert browser.get(f"/studies/{study}/report/{query}").status_code == 200
        for run in site.get("runs/")["results"]:
            assert browser.get(f"/api/v1/runs/{run['id']}/overlay/").content[4:8] == b"ftyp"
            assert browser.get(f"/library/{run['video']}/").status_code == 200
            assert (
                site.post(f"runs/{run['id']}/rescore/", **run["profile_values"])["duration"]
                == run["result"]["duration"]
            )
        assert "You are invited" in site.client().get(site.get(f"studies/{study}/raters/")["results"][0]["link"]).text


def test_a_report_saved_by_0_1_0_is_shown_with_its_own_figures():
    figures = json.loads(Path(__file__).with_name("0.1.0").joinpath("facts.json").read_text())["report"]
    document = lay_out(Report(Results.model_validate(figures), answers_from([])), with_free_text=False)
    tables = {block.title: block for section in document.sections for block in section.blocks}
    leading = {label: icc.value for label, icc, *_ in tables["ICC(3,k), the paper's Table 4"].rows if icc != "–"}
    saved = {
        item["label"]: item["reliability"]["icc"]["3,k"]["value"] for item in figures["likert"] if "reliability" in item
    }
    assert leading == pytest.approx({label: value for label, value in saved.items() if value is not None})
    assert tables["Performance, the paper's Table 5"].rows[0][:3] == ["Collision", "Accuracy", "0.50"]
    assert "saved by AURA 0.1.0" in document.warning
