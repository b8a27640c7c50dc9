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


def work_through(jobs: QuerySet[Job]) -> None:
    while (job := claim(jobs)) and run_claimed(job):
        close_old_connections()


def run_claimed(job: Job) -> bool:
    """Returns False if the database, the storage or the disk is in no state for more work just now."""
    attempt = Attempt(job)
    try:
        attempt.scratch.mkdir()
        with attempt.heartbeat():
            kind = JOB_KINDS[job.kind]
            import_string(kind.handler)(attempt, kind.of(job))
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
        with suppress(Exception):  # The sweeper does it too, and reports what goes wrong.
            delete_spent_originals()
    return True


def _cause(error: Exception) -> str:
    """Without the error's own text, which may quote a path, an address or a row."""
    return ": ".join(filter(None, [type(error).__name__, getattr(error, "strerror", None) or s3_code(error)]))


def _put_back(attempt: Attempt) -> None:
    """An outage is not held against the job. If this fails too, the sweeper queues it once its heartbeat is missed."""
    with suppress(Exception):
        close_old_connections()
        counts = {"attempts": F("attempts") - 1, "interruptions": F("interruptions") + 1}
        if attempt.row.update(status=Job.Status.QUEUED, attempt_token=None, **counts):
            attempt.discard()


def _fail(attempt: Attempt, reason: str) -> None:
    if attempt.row.update(status=Job.Status.FAILED, error=reason, finished_at=timezone.now()):
        attempt.discard()


def work_until_done(*jobs: Job, on_progress: Callable[[float], None] = lambda share: None) -> None:
    these = Job.objects.filter(pk__in=[job.pk for job in jobs])
    while pending := _refresh(jobs):
        on_progress(1 - pending / len(jobs))
        if not ((claimed := claim(these)) and run_claimed(claimed)):
            requeue_stale_jobs()
            time.sleep(0.2)


def _refresh(jobs: Sequence[Job]) -> int:
    for job in jobs:
        if job.is_pending:
            job.refresh_from_db()
    return sum(job.is_pending for job in jobs)
