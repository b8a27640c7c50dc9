"""How far each rater has come."""

from django.db.models import Count, Q, QuerySet

from .models import Participant, Study


def with_progress(study: Study) -> QuerySet[Participant]:
    counts = {"steps_total": Count("steps"), "steps_done": Count("steps", filter=Q(steps__is_complete=True))}
    return study.participants.annotate(**counts).order_by("number")
