"""Fills a live site with a large study at once: copies of its processed videos, and simulated raters' answers.

python -m tests.population '{"clips": 63, "raters": 9}'
"""

import json
import random
import sys
from uuid import uuid4

import django

from aura_site.cli import prepare_environment


def copied_videos(count, chance):
    from processing.library.attributes import TABLE_1
    from processing.models import Job, Run, Video

    sources = list(Video.objects.exclude(latest_run=None).order_by("created_at").select_related("latest_run")[:2])
    videos, runs, jobs = [], [], []
    for number in range(count):
        source = sources[number % len(sources)]
        video, run = (
            type(row)(
                **{field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields} | {"id": uuid4()}
            )
            for row in (source, source.latest_run)
        )
        video.name, video.sha256 = f"copy_{number:05}.mp4", uuid4().hex
        video.attributes = {attribute: chance.choice(values) for attribute, values in TABLE_1.items()}
        run.video, video.latest_run = video, run
        run.job = video.latest_job = Job(kind="run", video=video, status="done", arguments=source.latest_job.arguments)
        videos.append(video), runs.append(run), jobs.append(run.job)
    for model, rows in ((Video, videos), (Job, jobs), (Run, runs)):
        model.objects.bulk_create(rows)
    return videos


def populate(clips, raters, spare_videos=0, answered=True):
    from django.utils import timezone

    from evaluation.design.stages import questions_of
    from evaluation.models import Answer, Clip, Step, Study
    from evaluation.raters.assignment import give_consent
    from evaluation.raters.invitations import LINK_LIFETIME, add_participant

    chance, now = random.Random(1), timezone.now()
    videos = copied_videos(clips + spare_videos, chance)
    study = Study.objects.create(name=f"{clips} clips, {raters} simulated raters", status="open", opened_at=now)
    Clip.objects.bulk_create(
        Clip(study=study, run=video.latest_run, number=number) for number, video in enumerate(videos[:clips], 1)
    )
    for rater in [
        add_participant(study, is_simulated=True, link_expires_at=now + LINK_LIFETIME) for _ in range(raters)
    ]:
        give_consent(rater)
    if not answered:
        return study
    questions = {stage: questions_of(study, stage) for stage in Step.Stage.values}
    answers = []
    for step_id, stage, number in Step.objects.filter(participant__study=study).values_list(
        "pk", "stage", "clip__number"
    ):
        for question in questions[stage]:
            if question.kind.is_required and not question.follows:
                if question.kind.key == "likert":
                    value = min(5, max(1, round(chance.gauss(3 + (number or 0) % 3 * 0.7, 0.8))))
                else:
                    value = question.choices[((number or 0) % 2 == 0) != (chance.random() < 0.2)][0]
                answers.append(Answer(step_id=step_id, question=question.key, value=value, given_at=now))
    Answer.objects.bulk_create(answers)
    Step.objects.filter(participant__study=study).update(is_complete=True)
    return study


if __name__ == "__main__":
    prepare_environment()
    django.setup()
    with django.db.transaction.atomic():
        print(populate(**json.loads(sys.argv[1])).pk)
