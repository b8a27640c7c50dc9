import csv
import io
import json
import subprocess
import zipfile

import openpyxl
import pytest
from django.utils import timezone

from analytics.results.study import current_report
from evaluation.models import Answer
from evaluation.raters.participation import withdraw
from processing.jobs.runner import work_through
from processing.library.adding import add_video
from processing.models import Job, Video
from tests import factories, needs
from tests.factories import answer
from tests.markup import tight

NAME = "=1+1 #emph[중환자실] <b>réa</b>"
TABLE_5 = {
    "collision": {"accuracy": "0.98", "precision": "0.96", "recall": "1.00", "f1": "0.98"},
    "agitation": {"accuracy": "0.86", "precision": "0.89", "recall": "0.70", "f1": "0.78"},
}


def cells(**counts):
    return [cell for cell, count in counts.items() for _ in range(count)]


@pytest.fixture
def paper_study(researcher):
    """63 clips and 9 raters, of whom two disagree on every clip, and one has not finished."""
    design = {"collision": cells(tp=24, fp=1, fn=0, tn=38), "agitation": cells(tn=38, tp=16, fp=2, fn=7)}
    verdicts = [
        {alarm: "alarm" if design[alarm][n] in ("tp", "fp") else "quiet" for alarm in design} for n in range(63)
    ]
    study = factories.make_study(researcher, [factories.make_video(researcher, **each) for each in verdicts])
    study.name = NAME
    study.save()
    answers = []
    for number in range(9):
        rater = factories.make_rater(study)
        answer(rater.steps.get(stage="about"), gender="option_3")
        answer(
            rater.steps.get(stage="system"), usefulness=3 + number % 2, system_suggestion="=HYPERLINK() 알람이 늦어요"
        )
        for step in rater.steps.filter(stage="overlay").select_related("clip")[: 30 if number == 8 else 63]:
            values = {"visual_tone": 3 + (step.clip.number % 2 + (number * step.clip.number % 5 == 0))}
            for alarm, cell in ((alarm, design[alarm][step.clip.number - 1]) for alarm in design):
                is_wrong = (cell in ("fp", "fn")) != (number < 2)
                values[f"{alarm}_alarm"] = 1 if is_wrong else 4 + number * step.clip.number % 2
                if is_wrong:
                    values[f"{alarm}_reason"] = "unnecessary" if cell in ("tp", "fp") else "missed"
            answers += [
                Answer(step=step, question=key, value=value, given_at=timezone.now()) for key, value in values.items()
            ]
    Answer.objects.bulk_create(answers)
    return study


def download(client, study, query):
    return client.get(f"/api/v1/reports/{study.pk}/download/?{query}").content


def test_the_papers_table_5_is_on_the_page_in_the_files_and_in_the_api(paper_study, signed_in):
    figures = signed_in.get(f"/api/v1/reports/{paper_study.pk}/").json()
    page = tight(signed_in.get(f"/studies/{paper_study.pk}/report/"))
    pdf = subprocess.check_output(
        [needs.program("pdftotext"), "-layout", "-", "-"], input=download(signed_in, paper_study, "identifying=1")
    )
    pdf = " ".join(pdf.decode().split())
    book = openpyxl.load_workbook(io.BytesIO(download(signed_in, paper_study, "kind=xlsx&identifying=1")))
    sheet = {row[:2]: row[2] for row in book["Alarms"].values if isinstance(row[2], int | float)}
    for alarm, metrics in TABLE_5.items():
        for name, value in metrics.items():
            assert f"{figures['alarms'][alarm]['metrics'][name]['value']:.2f}" == value
            assert f"<td>{alarm.title()}</td><td>{name.title()}</td><td>{value}</td>" in page
            assert f"{alarm.title()} {name.title()} {value}" in pdf
            assert f"{sheet[alarm.title(), name.title()]:.2f}" == value
    assert {item["reliability"]["icc"]["3,k"]["df1"] for item in figures["likert"] if item["part"] == "alarms"} == {62}
    assert NAME in pdf and "알람이 늦어요" in pdf and "<b>réa" not in page
    assert "f" not in {cell.data_type for sheet in book for row in sheet.rows for cell in row}
    assert signed_in.get(f"/studies/{paper_study.pk}/report/clips/?alarm=agitation&cell=fn").text.count("<video") == 7


def test_r_agrees_with_the_report_and_the_bundle_identifies_no_one(paper_study, signed_in, tmp_path):
    zipfile.ZipFile(io.BytesIO(download(signed_in, paper_study, "kind=zip"))).extractall(tmp_path)
    assert not {"gender", "system_suggestion"} & {
        row["question"] for row in csv.DictReader((tmp_path / "ratings_long.csv").open(encoding="utf-8-sig"))
    }
    assert not any("늦어요" in file.read_text() for file in tmp_path.rglob("*.*"))
    identifying = zipfile.ZipFile(io.BytesIO(download(signed_in, paper_study, "kind=zip&identifying=1")))
    assert "'=HYPERLINK() 알람이 늦어요" in identifying.read("ratings_wide.csv").decode()

    assert_r_agrees(tmp_path)


def assert_r_agrees(folder):
    """On every figure that it prints."""
    printed = subprocess.check_output([needs.program("Rscript"), "recompute.R"], cwd=folder, text=True)
    theirs = {(row["item"], row["figure"]): row["value"] for row in csv.DictReader(printed.splitlines())}

    def take(item, *names):
        return [float(theirs.pop((item, name))) for name in names]

    figures = json.loads((folder / "report.json").read_text())
    by_profile = {scored["profile"]: scored["alarms"] for scored in figures["by_profile"]}
    for item in (item for item in figures["likert"] if item["n"] and "reliability" in item):
        key, iccs = item["key"], item["reliability"]["icc"]
        exact = [
            item["mean"],
            item["sd"],
            iccs["Q,k"]["value"],
            iccs["3,k"]["value"],
            *iccs["3,k"]["ci"],
            iccs["3,k"]["f"],
        ]
        assert take(key, "mean", "sd", "iccqk", "icc3k", "icc3k_low", "icc3k_high", "f") == pytest.approx(
            exact, abs=1e-6
        )
        assert take(key, "iccqk_low", "iccqk_high") == pytest.approx(iccs["Q,k"]["ci"], abs=0.02)
    for profile, alarms in (by_profile or {"": figures["alarms"]}).items():
        for alarm, found in alarms.items():
            item = f"{alarm}: {profile}" if profile else alarm
            tables = {"": found["metrics"]} | (
                {"_observed_only": found["observed_only"]} if found["coverage"] < 1 else {}
            )
            for suffix, metrics in tables.items():
                for name, metric in metrics.items():
                    assert take(item, name + suffix) == pytest.approx([metric["value"]], abs=1e-6)
                    limits = take(item, f"{name}{suffix}_low", f"{name}{suffix}_high")
                    assert limits == pytest.approx(metric["bootstrap"], abs=max(0.02, 1.01 / metric["n"]))
    assert theirs == {}


def test_ties_wait_for_a_decision_and_unobservable_clips_are_counted_apart(signed_in, researcher):
    videos = [
        factories.make_video(researcher, collision=verdict) for verdict in ("alarm", "quiet", "unobservable", "alarm")
    ]
    study = factories.make_study(researcher, videos, protocol="blind_first")
    for votes, onset in (("yyyy", 3.0), ("ynyy", 3.5)):
        for step in factories.make_rater(study).steps.filter(stage="clean"):
            answer(step, collision_seen={"y": "yes", "n": "no"}[votes[step.clip.number - 1]], collision_onset=onset)
            answer(step, will_not_play=step.clip.number == 4 or None)
    found = current_report(study).results.as_json()["alarms"]["collision"]
    assert found["bases"] == {"majority": 2, "no_quorum": 1, "tie": 1}
    assert (
        found["observed_only"]["recall"]["value"],
        found["metrics"]["recall"]["value"],
        found["delay"]["quartiles"][2],
    ) == (1, 0.5, 0.75)
    assert "1 label is tied" in signed_in.get(f"/studies/{study.pk}/report/").text
    signed_in.post(f"/studies/{study.pk}/report/adjudication/", {"clip": 2, "alarm": "collision", "label": "yes"})
    assert current_report(study).results.as_json()["alarms"]["collision"]["confusion"] == {
        "tp": 1,
        "fp": 0,
        "fn": 1,
        "tn": 0,
    }


def test_a_saved_report_is_frozen_but_does_not_outlive_an_erasure(signed_in, researcher):
    study = factories.make_study(researcher)
    raters = [factories.make_rater(study) for _ in range(2)]
    for rater, rating in zip(raters, (2, 5), strict=True):
        answer(rater.steps.filter(stage="overlay").first(), visual_tone=rating, suggestion=f"Words of {rater}")
    saved = signed_in.post(f"/api/v1/reports/{study.pk}/saved/").json()["id"]
    before = signed_in.get(f"/api/v1/reports/{study.pk}/?saved={saved}").json()
    withdraw(by=researcher, participant=raters[0])
    assert signed_in.get(f"/api/v1/reports/{study.pk}/?saved={saved}").json() == before | {
        "raters": before["raters"][1:]
    }
    assert [report["likert"][0]["mean"] for report in (before, current_report(study).results.as_json())] == [3.5, 5]
    page = signed_in.get(f"/studies/{study.pk}/report/?saved={saved}").text
    assert ("Words of R01" in page, "Words of R02" in page) == (False, True)


@pytest.mark.parametrize("kind", ["pdf", "xlsx", "zip"])
def test_a_study_without_answers_still_exports(signed_in, researcher, kind):
    assert download(signed_in, factories.make_study(researcher), f"kind={kind}&identifying=1")[:2] in (b"%P", b"PK")


@pytest.mark.django_db(transaction=True)
def test_two_profiles_are_compared_and_varied_on_imported_labels(
    signed_in, researcher, tmp_path, reaching_clip, calm_clip
):
    for number, clip in enumerate([reaching_clip, calm_clip, calm_clip]):
        (tmp_path / "a").write_bytes(clip.read_bytes() + bytes(8 * number))
        video, _ = add_video(by=researcher, path=tmp_path / "a", name=f"{number}.mp4", footage="synthetic")
        Video.objects.filter(pk=video.pk).update(labels={"collision": number == 0, "agitation": False})
    work_through(Job.objects.all())
    study = factories.make_study(researcher, list(Video.objects.all()))
    for body in ({"profile": "stable", "downscale": True}, {"profile": "paper"}):
        assert signed_in.post(f"/api/v1/reports/{study.pk}/sweeps/", body, "application/json").status_code == 202
    work_through(Job.objects.all())
    paper, stable = current_report(study).results.as_json()["sweeps"]
    assert [len(sweep["robustness"]) for sweep in (paper, stable)] == [1 + 4 + 6, 1 + 4 + 1 + 3]
    assert stable["comparison"]["collision"]["difference"]["accuracy"]["value"] == 0
    assert stable["robustness"][5]["collision"]["f1"] == 1
    assert paper["comparison"]["collision"]["this"]["recall"] == 1
    assert [point["recall"] for point in stable["curves"]["collision"]][::11] == [1, 0]
    assert download(signed_in, study, "kind=pdf").startswith(b"%PDF")
