"""The facts in a study's ethics packet. Each is worked out from the study and the site as they are now."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.files.storage import default_storage

from accounts.mail import can_mail
from processing.models import Video

from ..models import Study
from ..raters.assignment import clips_for_each_rater, expected_minutes
from .clips import videos_of
from .stages import CLIP_STAGES, Stage, questions_of, stages_of


def packet_facts(study: Study) -> dict[str, Any]:
    """The context of the template `evaluation/packet.html`."""
    real = videos_of(study).exclude(footage=Video.Footage.SYNTHETIC)
    share, repeats = clips_for_each_rater(study)
    clip_stages = [stage for stage in stages_of(study) if stage in CLIP_STAGES]
    practice = study.practice_run.video if study.practice_run else None
    return {
        "events": [event.in_plain_words for event in study.instrument.events],
        "clip_count": study.clips.count(),
        "clips_for_each": share,
        "repeats": repeats,
        "showings": (share + repeats) * len(clip_stages),
        "minutes": expected_minutes(study),
        "real_clips": real.count(),
        "practice": practice,
        "has_real_practice": practice is not None and practice.footage != Video.Footage.SYNTHETIC,
        "other_services": _other_services(),
        "stages": [_stage_facts(study, stage) for stage in stages_of(study) if stage != Stage.LOCK],
    }


def _stage_facts(study: Study, stage: str) -> dict[str, Any]:
    return {
        "title": Stage(stage).label,
        "orientation": study.instrument.orientation_for(stage),
        "questions": questions_of(study, stage),
    }


def _other_services() -> list[str]:
    """What leaves the site's own processes, and where to. AURA cannot tell who runs those hosts."""
    services = []
    if settings.S3_BUCKET:
        endpoint = getattr(default_storage, "endpoint_url", None)
        place = f"the storage service at {urlsplit(endpoint).hostname}" if endpoint else "Amazon S3"
        services.append(f"The videos are stored in {place}, real footage also before it is blurred.")
    if can_mail():
        services.append(
            f"Invitations and reminders go through the mail server {settings.SMTP_HOST}, "
            "with the rater's address, her personal link and the study's name."
        )
    if host := settings.DATABASES["default"].get("HOST"):
        services.append(f"Names and answers are stored in the database server at {host}.")
    return services
