"""Retention dates, and real footage's way from upload to deletion."""

from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from analytics.results.study import current_report
from evaluation.design import studies
from processing.jobs.runner import work_through
from processing.library.privacy import delete_expired_footage
from processing.models import Job, Video
from tests import factories
from tests.processing.videos import sharpness, upload


def test_footage_that_cannot_be_deleted_spares_no_other(media, researcher):
    yesterday = timezone.localdate() - timedelta(days=1)
    other, stuck = (factories.make_video(researcher, delete_after=yesterday) for _ in range(2))
    Video.objects.filter(pk=stuck.pk).update(clean="videos")  # a folder that is not empty
    with pytest.raises(ExceptionGroup):
        delete_expired_footage()
    assert list(Video.objects.exclude(footage_deleted_at=None)) == [other]


@pytest.mark.parametrize(("who", "status"), [("owner", 302), ("admin", 302), ("teammate", 403), ("outsider", 404)])
def test_only_who_may_delete_a_video_sets_its_retention_date(client, researcher, admin, who, status):
    video, teammate = factories.make_video(researcher), factories.make_user()
    studies.set_teammate(
        by=researcher, study=factories.make_study(researcher, [video]), email=teammate.email, is_member=True
    )
    client.force_login({"owner": researcher, "admin": admin, "teammate": teammate}.get(who) or factories.make_user())
    response = client.post(f"/library/{video.pk}/privacy/", {"do": "retention", "day": "2099-01-01"})
    video.refresh_from_db()
    assert (response.status_code, bool(video.delete_after)) == (status, status == 302)
    assert ("Delete the footage after" in client.get(f"/library/{video.pk}/").text) == (status == 302)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_real_footage_from_blur_to_sign_off_to_deletion(signed_in, researcher, reaching_clip, settings):
    video = Video.objects.get(pk=upload(signed_in, reaching_clip, footage="real", blur_strength=1).json()["id"])
    folder, url = settings.MEDIA_ROOT / video.folder, f"/api/v1/videos/{video.pk}"
    work_through(Job.objects.all())
    with pytest.raises(ValidationError, match="signed off"):
        factories.make_study(researcher, [video])
    for path, body in [("reprocess", {"profile": "paper"}), ("bed", {"bed_region": [0, 0, 1, 1]})]:
        assert "needs the sharp original" in signed_in.post(f"{url}/{path}/", body, "application/json").json()["detail"]

    before = sharpness(next(folder.rglob("clean.mp4")))
    signed_in.post(f"/library/{video.pk}/privacy/", {"do": "blur", "strength": 3})
    work_through(Job.objects.all())
    (clean,) = folder.rglob("clean.mp4")
    assert sharpness(clean) < before
    strict = signed_in.post(
        "/api/v1/profiles/",
        {"name": "Strict", "values": {"method": "stable", "score_threshold": 1}},
        "application/json",
    )
    signed_in.post(f"{url}/reprocess/", {"profile": strict.json()["id"]}, "application/json")
    work_through(Job.objects.all())
    assert [run.verdicts["collision"] for run in video.runs.all()] == ["quiet", "alarm"]

    signed_in.post(f"{url}/sign-off/")
    study = factories.make_study(researcher, [video])
    Video.objects.update(delete_after=timezone.localdate() - timedelta(days=1))
    delete_expired_footage()
    assert {path.suffix for path in folder.rglob("*.*")} == {".json", ".npz"}
    assert "footage was deleted" in signed_in.get(f"/library/{video.pk}/").text
    assert current_report(study).results.as_json()["clips"][0]["collision"]["verdict"] == "quiet"
