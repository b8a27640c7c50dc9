import re
from collections import Counter
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import AuditEvent
from evaluation.design import studies
from evaluation.models import Answer, AnswerRevision, Participant, Step
from evaluation.raters import invitations
from evaluation.raters.participation import confirm_stage, withdraw
from evaluation.raters.progress import flags_of, with_progress
from evaluation.rating.answers import save_answer
from processing.library.describing import describe_videos
from tests import factories, forms
from tests.factories import answer

BLIND = dict.fromkeys(["visual_tone", "background", "behaviour", "plausibility"], 4) | {
    "collision_seen": "yes",
    "agitation_seen": "no",
}


def test_nothing_gives_the_alarm_away_until_the_blind_answers_are_locked(client, researcher):
    video = factories.make_video(researcher, "reaches_tube.mp4", collision="alarm")
    study = factories.make_study(researcher, [video], protocol="blind_first")
    rater = factories.make_rater(study)
    clean, overlay = (rater.steps.get(stage=stage) for stage in ("clean", "overlay"))
    client.force_login(rater.user)

    def statuses():
        base = f"/rate/{study.pk}"
        urls = [
            f"{base}/overlay/",
            f"{base}/overlay_intro/practice.mp4",
            f"/rate/steps/{overlay.pk}/video.mp4",
            f"/api/v1/ratings/sheet/{overlay.pk}/",
        ]
        return [client.get(url).status_code for url in urls]

    assert statuses() == [302, 404, 404, 403]
    page = client.get(f"/rate/{study.pk}/clean/").text
    assert not re.search(f"reaches_tube|{video.pk}|{video.latest_run_id}|{overlay.pk}|missed", page)
    assert client.get(f"/rate/steps/{clean.pk}/video.mp4").getvalue() == b"bytes of clean.mp4"
    with pytest.raises(ValidationError, match="Finish the first part"):
        answer(overlay, collision_reason="missed")
    with pytest.raises(ValidationError, match="not finished"):
        confirm_stage(rater, "lock")

    answer(clean, **BLIND, collision_onset=3.9)
    confirm_stage(rater, "lock")
    assert statuses() == [200] * 4
    with pytest.raises(ValidationError, match="locked"):
        answer(clean, collision_seen="no")


def test_opening_freezes_the_study_and_a_copy_is_a_new_draft(researcher):
    study = factories.make_study(researcher, consent_text="Our own text.")
    video = study.clips.first().run.video
    for change in ({"videos": []}, {"consent_text": "Other"}):
        with pytest.raises(ValidationError, match="draft"):
            studies.change_study(by=researcher, study=study, **change)
    with pytest.raises(ValidationError, match="tuning"):
        describe_videos(by=researcher, changes={video.pk: {"split": "tuning"}})
    factories.make_rater(study)
    copy = studies.copy_study(by=researcher, study=study)
    assert (copy.status, copy.clips.count(), copy.participants.count(), copy.consent_version) == ("draft", 2, 0, 2)
    assert studies.change_study(by=researcher, study=copy, on_withdrawal="keep").consent_version == 3


def test_a_tuning_clip_cannot_be_in_a_test(researcher):
    video = factories.make_video(researcher, split="tuning")
    with pytest.raises(ValidationError, match="tuning split"):
        factories.make_study(researcher, [video])
    assert factories.make_study(researcher, [video], purpose="tuning").clips.count() == 1


def test_the_questionnaire_is_reworded_and_extended_on_its_page(signed_in, researcher):
    study = studies.create_study(by=researcher, name="A study")
    url = f"/studies/{study.pk}/questionnaire/"
    page = signed_in.get(url).context
    forms = [page["general"], *(form for _, items in page["sections"] for form in items)]
    fields = {field.html_name: field.initial or "" for form in forms for field in form}
    fields |= {
        "visual_tone-text": "조명이 실제 병동과 같다",
        "new-text": "Tube visible?",
        "new-kind": "choice",
        "new-part": "events",
        "new-choices": "Yes\nNo",
    }
    assert (
        "not removed or given other options" in signed_in.post(url, fields | {"collision_reason-choices": "A\nB"}).text
    )
    assert signed_in.post(url, fields).status_code == 302
    preview = signed_in.get(f"/studies/{study.pk}/packet/").text
    assert "조명이 실제 병동과 같다" in preview
    assert "Tube visible?" in preview


@pytest.mark.parametrize(("clips", "per_clip", "raters"), [(12, 3, 5), (7, 2, 7), (10, 4, 4), (9, 5, 6)])
def test_each_clip_goes_to_k_raters_in_balance_with_repeats_kept_apart(researcher, clips, per_clip, raters):
    study = factories.make_study(researcher, clips, raters_per_clip=per_clip, expected_raters=raters, repeats=1)
    orders = [
        list(factories.make_rater(study).steps.filter(stage="overlay").values_list("clip", "is_repeat"))
        for _ in range(raters)
    ]
    assert Counter(Counter(clip for order in orders for clip, is_repeat in order if not is_repeat).values()) == {
        per_clip: clips
    }
    assert max(map(len, orders)) - min(map(len, orders)) <= 1
    assert len(set(map(tuple, orders))) == raters
    for order in orders:
        ((repeated, _),) = (entry for entry in order if entry[1])
        assert order.index((repeated, True)) - order.index((repeated, False)) > (len(order) - 2) // 3
    with pytest.raises(ValidationError, match="all the raters"):
        factories.make_rater(study)
    withdraw(by=researcher, participant=study.participants.first())
    assert factories.make_rater(study).steps.filter(stage="overlay").count() == len(orders[0])


def test_a_link_survives_a_scanner_and_can_expire_be_revoked_and_be_renewed(
    signed_in, researcher, settings, mailoutbox
):
    settings.EMAIL_HOST = "127.0.0.1"
    study, nurse = factories.make_study(researcher), Client()
    forms.invite(signed_in, study, f"Night shift <{researcher.email}>\n\nDay shift")
    rater = study.participants.get(name="Night shift")
    link = re.search(r"http\S+", mailoutbox[0].body)[0]
    assert "sessionid" not in nurse.get(link).cookies
    assert "Before you start" in nurse.post(link, follow=True).text
    assert nurse.get("/library/").status_code == 403  # The address was a researcher's, but the account is not.
    assert signed_in.get(f"/studies/{study.pk}/raters/{rater.pk}/qr.png").content.startswith(b"\x89PNG")

    signed_in.post(f"/studies/{study.pk}/remind/")
    assert [message.subject for message in mailoutbox] == ["Invitation: A study", "Reminder: A study"]
    invitations.revoke_link(by=researcher, participant=rater)
    assert (nurse.post(link).status_code, nurse.get(f"/rate/{study.pk}/").url[:9]) == (404, "/sign-in/")
    invitations.renew_link(by=researcher, participant=rater)
    renewed = invitations.invitation_link(rater)
    assert [nurse.get(address).status_code for address in (link, renewed)] == [404, 200]
    Participant.objects.update(link_expires_at=timezone.now() - timedelta(seconds=1))
    assert nurse.post(renewed).status_code == 404


@pytest.mark.parametrize(("policy", "answers_left"), [("erase", 0), ("keep", 1)])
def test_withdrawal_does_what_the_consent_says(client, researcher, policy, answers_left):
    study = factories.make_study(researcher, on_withdrawal=policy)
    rater = factories.make_rater(study)
    Participant.objects.update(name="Night shift", email="night@example.org")
    answer(rater.steps.filter(stage="overlay").first(), visual_tone=4)
    client.force_login(rater.user)
    assert study.instrument.withdrawal[policy] in client.get(f"/rate/{study.pk}/consent.txt").text
    client.post(f"/rate/{study.pk}/withdraw/")
    assert (Answer.objects.count(), AnswerRevision.objects.count()) == (answers_left, answers_left)
    assert "night" not in str([*Participant.objects.values(), *AuditEvent.objects.values()]).lower()


def test_flags_point_at_careless_answers_and_drop_none(researcher):
    study = factories.make_study(researcher, 10)
    for rating, watched, seconds in [(4, 0.1, 2), (5, 1, 20)]:
        rater = factories.make_rater(study)
        for step in rater.steps.filter(stage="overlay"):
            answer(step, visual_tone=4, background=4, behaviour=4, plausibility=4, collision_alarm=4)
            save_answer(
                by=rater.user, step=step.pk, question="agitation_alarm", value=rating, watched=watched, seconds=seconds
            )
    assert flags_of(list(with_progress(study))) == {1: ["10 unwatched", "10 rushed", "straight-lined"], 2: []}
    assert Step.objects.filter(is_complete=True).count() == 20


def test_library_and_dashboard_need_no_more_queries_as_they_grow(signed_in, researcher):
    study, counts = factories.make_study(researcher), []
    for _ in range(2):
        for _ in range(3):
            factories.make_rater(study), factories.make_video(researcher)
        with CaptureQueriesContext(connection) as queries:
            for url in ("/library/", "/api/v1/videos/", f"/studies/{study.pk}/", f"/api/v1/studies/{study.pk}/raters/"):
                assert signed_in.get(url).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
