"""Running claimed jobs."""

import logging
import shutil
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from django.db import close_old_connections
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from ..library.sharp_footage import delete_spent_originals
from ..models import Job
from ..vision.pose.track import BadLandmarks
from .attempt import Attempt, JobFailed, Superseded
from .kinds import JOB_KINDS
from .outages import is_outage, s3_code
from .queue import claim, requeue_stale_jobs

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.2


def work_through(jobs: QuerySet[Job]) -> None:
    """Claims and runs the waiting ones among `jobs`, until none is left or an outage interrupts one."""
    while job := claim(jobs):
        can_go_on = run_claimed(job)
        if not can_go_on:
            return
        close_old_connections()


def run_claimed(job: Job) -> bool:
    """Makes one attempt at a claimed job, which ends done, failed with a reason, or queued again.

    Returns False if the database, the storage or the disk is in no state for more work just now.
    """
    attempt = Attempt(job)
    try:
        attempt.scratch.mkdir()
        with attempt.heartbeat():
            kind = JOB_KINDS[job.kind]
            handler = import_string(kind.handler)
            handler(attempt, kind.of(job))
            attempt.finish()
    except Superseded:
        attempt.discard()
    except (JobFailed, BadLandmarks) as failure:
        _fail(attempt, str(failure))
    except Exception as error:
        if is_outage(error):
            logger.error("%s was interrupted, and will start again (%s).", job, _cause(error))
            _put_back(attempt)
            return False
        logger.exception("%s failed.", job)
        _fail(attempt, f"Processing failed unexpectedly ({_cause(error)}). The server's log has the details.")
    finally:
        shutil.rmtree(attempt.scratch, ignore_errors=True)
        with suppress(Exception):  # Housekeeping does it too, and reports what goes wrong.
            delete_spent_originals()
    return True


def _cause(error: Exception) -> str:
    """The error's type and the system's reason, without its own text, which may quote a path, an address or a row."""
    name = type(error).__name__
    reason = getattr(error, "strerror", None) or s3_code(error)
    return f"{name}: {reason}" if reason else name


def _put_back(attempt: Attempt) -> None:
    """Queues the job again after an outage, which does not count as an attempt.

    If this fails too, housekeeping queues it once its heartbeat is missed.
    """
    with suppress(Exception):
        close_old_connections()
        updated = attempt.row.update(
            status=Job.Status.QUEUED,
            attempt_token=None,
            attempts=F("attempts") - 1,
            interruptions=F("interruptions") + 1,
        )
        if updated:
            attempt.discard()


def _fail(attempt: Attempt, reason: str) -> None:
    updated = attempt.row.update(status=Job.Status.FAILED, error=reason, finished_at=timezone.now())
    if updated:
        attempt.discard()


def work_until_done(*jobs: Job, on_progress: Callable[[float], None] = lambda share: None) -> None:
    """Returns once each of the jobs is done or has failed, and leaves them up to date.

    It runs in this process those that no worker has taken. `on_progress` gets the share of them that has ended.
    """
    rows = Job.objects.filter(pk__in=[job.pk for job in jobs])
    while pending := _refresh_and_count_pending(jobs):
        on_progress(1 - pending / len(jobs))
        claimed = claim(rows)
        if claimed and run_claimed(claimed):
            continue
        # Workers have the rest, or there is an outage.
        requeue_stale_jobs()
        time.sleep(POLL_SECONDS)


def _refresh_and_count_pending(jobs: Sequence[Job]) -> int:
    for job in jobs:
        if job.is_pending:
            job.refresh_from_db()
    return sum(job.is_pending for job in jobs)
