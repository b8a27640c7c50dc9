"""A study's life through the API."""

import pytest

from evaluation.models import Study
from tests import factories


def test_a_study_with_an_unfit_video_is_not_created(signed_in, researcher):
    body = {"name": "A", "videos": [factories.make_video(researcher, screened="rejected").pk]}
    assert signed_in.post("/api/v1/studies/", body, "application/json").status_code == 400
    assert not Study.objects.exists()


@pytest.mark.parametrize(
    ("actions", "status"), [(["close"], "closed"), (["close", "open"], "open"), (["copy"], "draft")]
)
def test_an_action_replies_with_the_study_as_it_leaves_it(signed_in, study, actions, status):
    replies = [signed_in.post(f"/api/v1/studies/{study.pk}/{action}/").json() for action in actions]
    assert replies[-1]["status"] == Study.objects.get(pk=replies[-1]["id"]).status == status


def test_it_deletes_a_draft(signed_in, draft):
    assert signed_in.delete(f"/api/v1/studies/{draft.pk}/").status_code == 204
    assert not Study.objects.exists()


def test_it_refuses_to_delete_an_open_study(signed_in, study):
    assert "Only a draft or a demo" in signed_in.delete(f"/api/v1/studies/{study.pk}/").text
    assert Study.objects.get() == study
