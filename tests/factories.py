"""Rows for tests of rules and pages that do not need the pipeline to have run."""

from itertools import count
from uuid import uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from accounts.models import User
from evaluation.design import studies
from evaluation.raters.assignment import give_consent
from evaluation.raters.invitations import invite_rater
from evaluation.rating.answers import save_answer
from processing.models import Job, Run, Video

_numbers = count(1)


def make_user(role="researcher", **fields):
    return User.objects.create_user(f"{role}{next(_numbers)}@example.org", "a long test password", role=role, **fields)


def make_video(owner, name=None, collision="quiet", agitation="quiet", profile="paper", bed_exit=None, **fields):
    video = Video(
        owner=owner,
        name=name or f"clip{next(_numbers):05}.mp4",
        sha256=uuid4().hex,
        size_bytes=8,
        **{"footage": "synthetic"} | fields,
    )
    video.original, video.clean, video.thumbnail = (
        _file(video, name) for name in ("original", "clean.mp4", "thumbnail.jpg")
    )
    video.duration, video.frame_rate, video.width, video.height = 6, 25, 1280, 720
    video.save()
    make_run(video, collision, agitation, profile, bed_exit)
    return video


def make_run(video, collision="quiet", agitation="quiet", profile="paper", bed_exit=None):
    video.latest_job = Job.objects.create(
        kind="run", video=video, status="done", arguments={"name": "paper", "values": {"method": "paper"}}
    )
    verdicts = {"collision": collision, "agitation": agitation} | ({"bed_exit": bed_exit} if bed_exit else {})
    episode = {"start": 4.0, "end": 6.0, "peak": 0.6, "hand": "left", "zone": "mouth"}
    result = {
        alarm: {"verdict": verdict, "episodes": [episode] if verdict == "alarm" else []}
        for alarm, verdict in verdicts.items()
    }
    video.latest_run = Run.objects.create(
        video=video,
        job=video.latest_job,
        profile_name=profile,
        profile_values={"method": "paper"},
        result={"duration": 6, "observed": 1} | result,
        overlay=_file(video, "overlay.mp4"),
        timeline=_file(video, "timeline.json"),
        verdicts=verdicts,
    )
    video.save()
    return video.latest_run


def _file(video, name):
    return default_storage.save(f"{video.folder}/{name}", ContentFile(f"bytes of {name}".encode()))


def make_study(owner, videos=2, **settings):
    draft = make_draft(owner, videos, **{"protocol": "overlay_only", "seed": 1} | settings)
    return studies.open_study(by=owner, study=draft)


def make_draft(owner, videos=2, **settings):
    videos = [make_video(owner) for _ in range(videos)] if isinstance(videos, int) else videos
    return studies.create_study(by=owner, name="A study", videos=[video.pk for video in videos], **settings)


def make_rater(study):
    rater = invite_rater(by=study.researchers.first(), study=study)
    give_consent(rater)
    return rater


def answer(step, **values):
    for question, value in values.items():
        save_answer(by=step.participant.user, step=step.pk, question=question, value=value)
