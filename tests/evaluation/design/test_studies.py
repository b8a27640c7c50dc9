"""Changing, copying, opening, closing and deleting a study."""

import pytest
from django.core.exceptions import ValidationError

from accounts.models import AuditEvent, User
from evaluation.design import studies
from evaluation.models import Answer, Clip, Study
from evaluation.raters.assignment import give_consent
from evaluation.raters.invitations import invite_rater
from processing.models import Video
from tests import factories
from tests.factories import answer


@pytest.fixture
def demo(researcher):
    study = factories.make_study(researcher, [factories.make_video(researcher, is_demo=True) for _ in range(2)])
    Study.objects.filter(pk=study.pk).update(is_demo=True)
    factories.make_rater(study)
    invite_rater(by=researcher, study=study)
    return study


@pytest.mark.parametrize("change", [{"videos": []}, {"consent_text": "Other"}])
def test_an_open_study_cannot_change(researcher, study, change):
    with pytest.raises(ValidationError, match="draft"):
        studies.change_study(by=researcher, study=study, **change)


@pytest.mark.parametrize(
    ("change", "version"), [({"consent_text": "Other"}, 2), ({"on_withdrawal": "keep"}, 2), ({"name": "Other"}, 1)]
)
def test_only_a_change_to_the_consent_form_gives_it_a_new_version(researcher, draft, change, version):
    assert studies.change_study(by=researcher, study=draft, **change).consent_version == version


def test_a_copy_is_a_draft_with_the_clips_and_no_raters(researcher, study):
    factories.make_rater(study)
    copy = studies.copy_study(by=researcher, study=study)
    assert (copy.name, copy.status, copy.clips.count(), copy.participants.count()) == ("A study (copy)", "draft", 2, 0)


def test_a_copy_goes_on_from_the_originals_consent_version(researcher):
    copy = studies.copy_study(by=researcher, study=factories.make_study(researcher, consent_text="Our own text."))
    assert copy.consent_version == 2
    assert studies.change_study(by=researcher, study=copy, on_withdrawal="keep").consent_version == 3


def test_a_draft_without_clips_cannot_open(researcher):
    with pytest.raises(ValidationError, match="at least one clip"):
        studies.open_study(by=researcher, study=factories.make_draft(researcher, 0))


def test_an_open_study_cannot_open_again(researcher, study):
    with pytest.raises(ValidationError, match="draft or closed, and this one is open"):
        studies.open_study(by=researcher, study=study)


def test_closing_is_dated_and_logged(signed_in, researcher, study):
    signed_in.post(f"/studies/{study.pk}/close/")
    study.refresh_from_db()
    assert study.status == "closed"
    assert study.closed_at >= study.opened_at
    assert AuditEvent.objects.get(action="closed study").actor == researcher.email


def test_a_draft_cannot_close(researcher, draft):
    with pytest.raises(ValidationError, match="open, and this one is draft"):
        studies.close_study(by=researcher, study=draft)


def test_a_closed_study_cannot_close_again(researcher, study):
    studies.close_study(by=researcher, study=study)
    with pytest.raises(ValidationError, match="open, and this one is closed"):
        studies.close_study(by=researcher, study=study)


def test_a_closed_study_takes_no_answer(researcher, step):
    studies.close_study(by=researcher, study=step.participant.study)
    with pytest.raises(ValidationError, match="closed"):
        answer(step, visual_tone=4)


def test_a_closed_study_shows_no_video(client, researcher, step):
    client.force_login(step.participant.user)
    assert client.get(f"/rate/steps/{step.pk}/video.mp4").getvalue() == b"bytes of overlay.mp4"
    studies.close_study(by=researcher, study=step.participant.study)
    refused = client.get(f"/rate/steps/{step.pk}/video.mp4")
    assert (refused.status_code, refused.json()) == (404, {"code": "closed"})


def test_a_closed_study_takes_no_consent(researcher, study):
    rater = invite_rater(by=researcher, study=study)
    studies.close_study(by=researcher, study=study)
    give_consent(rater)
    assert (rater.consented_at, rater.steps.count()) == (None, 0)


def test_reopening_keeps_the_date_of_the_first_opening(signed_in, researcher, study):
    studies.close_study(by=researcher, study=study)
    signed_in.post(f"/studies/{study.pk}/open/")
    reopened = Study.objects.get()
    assert (reopened.status, reopened.opened_at, reopened.closed_at) == ("open", study.opened_at, None)


def test_reopening_keeps_the_runs_that_raters_saw(researcher, step):
    rated = step.clip.run
    closed = studies.close_study(by=researcher, study=step.participant.study)
    factories.make_run(rated.video)
    assert studies.open_study(by=researcher, study=closed).clips.get().run == rated


def test_a_rater_goes_on_in_a_reopened_study(researcher, step):
    answer(step, visual_tone=4)
    studies.open_study(by=researcher, study=studies.close_study(by=researcher, study=step.participant.study))
    answer(step, background=5)
    assert dict(step.answers.values_list("question", "value")) == {"visual_tone": 4, "background": 5}


def test_deleting_a_draft_leaves_its_videos(signed_in, draft):
    page = signed_in.post(f"/studies/{draft.pk}/delete/", follow=True)
    assert "Deleted “A study”, but not its videos." in page.text
    assert (Study.objects.count(), Clip.objects.count(), Video.objects.count()) == (0, 0, 2)
    assert AuditEvent.objects.get(action="deleted study").subject_id == str(draft.pk)


@pytest.mark.parametrize("status", ["open", "closed"])
def test_a_study_that_has_opened_cannot_be_deleted(signed_in, step, status):
    answer(step, visual_tone=4)
    Study.objects.update(status=status)
    page = signed_in.post(f"/studies/{step.participant.study_id}/delete/", follow=True)
    assert "Only a draft or a demo can be deleted" in page.text
    assert (Study.objects.count(), Clip.objects.count(), Answer.objects.count()) == (1, 1, 1)


def test_a_draft_that_has_opened_meanwhile_is_not_deleted(researcher, draft):
    studies.open_study(by=researcher, study=draft)
    with pytest.raises(ValidationError, match="this one is open"):
        studies.delete_study(by=researcher, study=draft)
    assert draft.clips.count() == 2


def test_deleting_the_demo_takes_its_videos_and_accounts(signed_in, researcher, demo):
    signed_in.post(f"/studies/{demo.pk}/join/")
    signed_in.post(f"/studies/{demo.pk}/delete/")
    assert (Video.objects.count(), list(User.objects.all())) == (0, [researcher])


def test_deleting_the_demo_leaves_a_video_that_another_study_uses(researcher, demo):
    used = demo.clips.first().run.video
    factories.make_draft(researcher, [used])
    studies.delete_study(by=researcher, study=demo)
    assert list(Video.objects.all()) == [used]


def test_deleting_a_copy_of_the_demo_leaves_the_drawn_videos(researcher, demo):
    studies.delete_study(by=researcher, study=studies.copy_study(by=researcher, study=demo))
    assert (list(Study.objects.all()), Video.objects.count()) == ([demo], 2)
