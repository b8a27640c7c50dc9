"""What one rater is shown of one stage. Nothing in it names a video, a run or another rater."""

from typing import Any

from django.urls import reverse
from django.utils import timezone

from .answering import unfitting_choices
from .models import Participant


def sheet_of(participant: Participant, stage: str) -> dict[str, Any]:
    steps = participant.steps.filter(stage=stage).select_related("clip__run__video").prefetch_related("answers")
    return {
        "participant": participant.pk,
        "stage": stage,
        "now": timezone.now(),
        "steps": [
            {
                "id": step.pk,
                "video": reverse("step-video", args=[step.pk]) if step.clip else None,
                "frame_rate": step.clip.run.video.frame_rate if step.clip else None,
                "unfitting": unfitting_choices(step),
                "answers": {
                    answer.question: {"value": answer.value, "given_at": answer.given_at}
                    for answer in step.answers.all()
                },
            }
            for step in steps
        ],
    }
