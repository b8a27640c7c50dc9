"""Asking for a robustness analysis, and what becomes of it when its job is gone."""

import pytest

from analytics.models import RobustnessAnalysis
from analytics.results.study import current_report
from analytics.robustness.requesting import request_robustness_analysis
from processing.models import Job
from tests.analytics.studies import TEN_CLIPS, variants_with
from tests.markup import tight


def ask(study, profile="paper", **options):
    return request_robustness_analysis(by=study.researchers.get(), study=study, profile=profile, **options)


def finish(analysis):
    """Stores what the job would, without any landmarks. test_job.py runs a real one."""
    analysis.variants = variants_with([verdict for verdict, _ in TEN_CLIPS])
    analysis.save()
    Job.objects.filter(pk=analysis.job_id).update(status="done", progress=1)
    return analysis


def listed(client, study):
    return client.get(f"/api/v1/reports/{study.pk}/sweeps/").json()


def page_of(client, study):
    return tight(client.get(f"/studies/{study.pk}/report/robustness/"))


def test_a_finished_analysis_keeps_its_results_when_its_job_is_deleted(ten_clips):
    analysis = finish(ask(ten_clips))
    (before,) = current_report(ten_clips).results.sweeps
    analysis.job.delete()
    assert current_report(ten_clips).results.sweeps == [before]


def test_the_api_shows_it_as_done_when_its_job_is_deleted(ten_clips, signed_in):
    finish(ask(ten_clips)).job.delete()
    assert listed(signed_in, ten_clips) == [{"profile_name": "paper", "status": "done", "progress": 1, "error": ""}]


def test_the_page_shows_it_as_done_when_its_job_is_deleted(ten_clips, signed_in):
    finish(ask(ten_clips)).job.delete()
    page = page_of(signed_in, ten_clips)
    assert "<strong>paper</strong><a " in page
    assert "See the result" in page
    assert "data-busy" not in page


def test_an_unfinished_analysis_has_failed_when_its_job_is_deleted(ten_clips, signed_in):
    ask(ten_clips).job.delete()
    (shown,) = listed(signed_in, ten_clips)
    assert (shown["status"], shown["error"]) == ("failed", "It did not finish. Start it again.")
    assert shown["error"] in page_of(signed_in, ten_clips)
    assert current_report(ten_clips).results.sweeps == []


@pytest.mark.parametrize("earlier_is", ["queued", "done", "done, and its job deleted"])
def test_asking_again_replaces_the_earlier_analysis_and_its_job(ten_clips, earlier_is):
    earlier = ask(ten_clips)
    if earlier_is != "queued":
        finish(earlier)
    if earlier_is == "done, and its job deleted":
        earlier.job.delete()
    later = ask(ten_clips, downscale=True)
    assert list(ten_clips.robustness_analyses.all()) == [later]
    job = Job.objects.get(kind="sweep")
    assert (job, job.status, job.arguments["downscale"]) == (later.job, "queued", True)
    assert current_report(ten_clips).results.sweeps == []


def test_asking_about_another_profile_keeps_the_earlier_analysis(ten_clips, signed_in):
    finish(ask(ten_clips, "paper"))
    ask(ten_clips, "stable")
    statuses = {shown["profile_name"]: shown["status"] for shown in listed(signed_in, ten_clips)}
    assert statuses == {"paper": "done", "stable": "queued"}


def test_asking_about_another_study_keeps_the_earlier_analysis(ten_clips, two_profiles):
    analyses = {ask(ten_clips), ask(two_profiles)}
    assert set(RobustnessAnalysis.objects.exclude(job=None)) == analyses
