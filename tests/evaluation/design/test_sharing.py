"""Only a video's owner or an admin shares it, and a colleague keeps nothing once removed from the team."""

import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from evaluation.design import studies
from evaluation.models import Clip
from tests import factories


@pytest.fixture
def video(researcher):
    return factories.make_video(researcher)


@pytest.fixture
def study(researcher, colleague, video):
    study = factories.make_draft(researcher, [video], protocol="overlay_only")
    study.researchers.add(colleague)
    return study


def remove(colleague, study, by):
    studies.set_teammate(by=by, study=study, email=colleague.email, is_member=False)


def statuses(client, video):
    paths = (f"videos/{video.pk}/clean/", f"videos/{video.pk}/original/", f"runs/{video.latest_run_id}/overlay/")
    return {client.get(f"/api/v1/{path}").status_code for path in paths}


@pytest.mark.parametrize("by_copying", [True, False])
def test_a_removed_colleague_keeps_no_video_through_another_study(researcher, colleague, study, video, by_copying):
    hers = studies.copy_study(by=colleague, study=study) if by_copying else factories.make_draft(colleague, [video])
    hers.researchers.add(researcher)
    assert statuses(colleague.client, video) == {200}
    remove(colleague, study, by=researcher)
    assert statuses(colleague.client, video) == {404}
    with pytest.raises(ValidationError, match="no longer shared"):
        studies.open_study(by=colleague, study=hers)


def test_a_removed_colleagues_raters_lose_the_video(researcher, colleague, study):
    copy = studies.open_study(by=colleague, study=studies.copy_study(by=colleague, study=study))
    rater, nurse = factories.make_rater(copy), Client()
    nurse.force_login(rater.user)
    url = f"/rate/steps/{rater.steps.exclude(clip=None).get().pk}/video.mp4"
    assert nurse.get(url).status_code == 200
    remove(colleague, study, by=researcher)
    copy.researchers.add(researcher)
    assert nurse.get(url).status_code == 404
    assert "no longer shared" in colleague.client.get(f"/studies/{copy.pk}/").text


def test_a_copy_gets_no_practice_clip_that_the_colleague_cannot_see(researcher, colleague, study):
    studies.change_study(by=researcher, study=study, practice_run_id=factories.make_video(researcher).latest_run_id)
    assert studies.copy_study(by=colleague, study=study).practice_run is None


def test_a_removed_colleague_loses_a_borrowed_practice_clip(researcher, colleague, study, video):
    hers = factories.make_draft(colleague, practice_run_id=video.latest_run_id)
    url = f"/rate/{hers.pk}/clean_intro/practice.mp4"
    assert colleague.client.get(url).getvalue() == b"bytes of clean.mp4"
    remove(colleague, study, by=researcher)
    assert colleague.client.get(url).getvalue() != b"bytes of clean.mp4"


def test_a_colleague_cannot_pass_a_video_on(colleague, study, video, client):
    friend = factories.make_user()
    studies.copy_study(by=colleague, study=study).researchers.add(friend)
    client.force_login(friend)
    assert statuses(client, video) == {404}


@pytest.mark.parametrize("sharer", ["researcher", "admin"])
def test_the_owner_and_an_admin_share_a_video(request, colleague, video, sharer):
    factories.make_draft(request.getfixturevalue(sharer), [video]).researchers.add(colleague)
    assert statuses(colleague.client, video) == {200}


def test_a_colleague_who_replaces_the_clips_keeps_those_that_stay(colleague, study, video):
    studies.change_study(by=colleague, study=study, videos=[video.pk, factories.make_video(colleague).pk])
    assert list(Clip.objects.values_list("borrowed_by", flat=True)) == [None, None]
