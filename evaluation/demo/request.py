"""Asking for the demo study. Only workers import what draws and builds it."""

from django.db import transaction

from accounts.access import require_researcher
from accounts.models import User
from processing.jobs.kinds import JobKind
from processing.jobs.queue import enqueue
from processing.models import Job


class DemoJob(JobKind, frozen=True):
    """Builds the demo study for whoever asked. It has no arguments, and its result names the `study`."""

    key = "demo"
    handler = "evaluation.demo.building.build_demo"


@transaction.atomic
def request_demo(*, by: User | None) -> Job:
    """Queues a demo unless one is under way, and returns its job. Refuses anyone but a researcher.

    `by` is None when a command asks. Only admins then see the study.
    """
    if by:
        require_researcher(by)
    under_way = Job.objects.filter(kind=DemoJob.key, requested_by=by, status__in=Job.PENDING)
    return under_way.first() or enqueue(DemoJob(), by=by, lane=Job.Lane.CLIPS)
