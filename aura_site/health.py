"""The checks behind /healthz and the status page."""

import shutil
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import Error, connection
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from processing.jobs.broker import broker_answers
from processing.jobs.presence import failing_chores, live_workers
from processing.models import Job
from processing.storage.uploads import SPARE_BYTES

LONGEST_WAIT = timedelta(minutes=30)


@dataclass(frozen=True)
class Check:
    """The state of one part of the site. Anyone may learn `is_ok`; `detail` is for admins."""

    name: str
    is_ok: bool
    detail: str
    is_vital: bool = False  # Without it, answers cannot be saved.


def checks() -> list[Check]:
    """Checks every part now. If the database is down, the checks that need it are left out."""
    free = shutil.disk_usage(settings.DATA_DIR).free
    others = [
        Check("broker", broker_answers(), "Embedded" if settings.EMBEDDED_BROKER else "Redis"),
        Check("disk", free > SPARE_BYTES, f"{filesizeformat(free)} free", is_vital=free == 0),
    ]
    try:
        return [Check("database", True, connection.display_name, is_vital=True), *_work(), _housekeeping(), *others]
    except Error:
        return [Check("database", False, "It does not answer.", is_vital=True), *others]


def _housekeeping() -> Check:
    """Whether the chores run and succeed. They delete sharp and expired footage, so this is a matter of privacy."""
    failing = failing_chores()
    if failing is None:
        return Check("housekeeping", False, "The sweeper is not running.")
    if failing:
        names = ", ".join(chore.replace("_", " ") for chore in failing)
        return Check("housekeeping", False, f"Failing: {names}. The log has the cause.")
    return Check("housekeeping", True, "Running")


def _work() -> list[Check]:
    """Whether the clips' lane and each lane with jobs has a worker, and whether any job has waited too long."""
    workers = Counter(live_workers().values_list("lane", flat=True))
    queued = Job.objects.filter(status=Job.Status.QUEUED)
    unserved = {Job.Lane.CLIPS.value, *queued.values_list("lane", flat=True).distinct()} - workers.keys()
    oldest = queued.order_by("created_at").values_list("created_at", flat=True).first()
    wait = timezone.now() - oldest if oldest else timedelta()
    waiting = f"{queued.count()} waiting, the oldest for {wait.total_seconds():.0f} s" if oldest else "Empty"
    return [
        Check("workers", not unserved, ", ".join(f"{workers[lane]} for {lane}" for lane in Job.Lane.values)),
        Check("queue", wait < LONGEST_WAIT, waiting),
    ]
