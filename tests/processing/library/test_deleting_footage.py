"""Sharp originals and expired footage go when they should, and only then."""

import os
from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from evaluation.design import studies
from processing.library import sharp_footage
from processing.library.privacy import delete_expired_footage
from processing.library.sharp_footage import delete_spent_originals
from processing.models import Video
from tests import factories


@pytest.fixture
def sharp(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    (tmp_path / "sharp").mkdir()
    return tmp_path / "sharp"


def test_a_stray_file_stops_no_deletion_and_is_left_alone(sharp, researcher):
    for name in ("CACHEDIR.TAG", ".DS_Store", factories.make_video(researcher, footage="real").pk):
        (sharp / str(name)).touch()
    delete_spent_originals()
    assert sorted(path.name for path in sharp.iterdir()) == [".DS_Store", "CACHEDIR.TAG"]


def test_an_upload_that_took_long_gets_time_for_its_row(sharp, db, monkeypatch):
    (file := sharp / str(uuid4())).touch()
    os.utime(file, (0, 0))  # AWS dates it from the start of its upload.
    delete_spent_originals()
    assert file.exists()
    monkeypatch.setattr(sharp_footage, "COMMIT_SECONDS", 0)
    delete_spent_originals()
    assert not file.exists()


def test_footage_that_cannot_be_deleted_spares_no_other(sharp, researcher):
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
