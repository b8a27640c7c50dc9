from celery import shared_task

from .jobs.runner import work_through
from .models import Job


@shared_task
def work(lane: str) -> None:
    work_through(Job.objects.filter(lane=lane))
