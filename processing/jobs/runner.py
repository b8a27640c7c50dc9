"""Running claimed jobs. Apps register a handler for each kind of job."""

import errno
import logging
import shutil
from contextlib import suppress

from botocore.exceptions import BotoCoreError, ClientError
from django.db import Error, OperationalError, close_old_connections
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from ..models import Job
from ..sharp_footage import delete_spent_originals
from .attempt import Attempt, JobFailed, Superseded
from .queue import claim

logger = logging.getLogger(__name__)

OUTAGES = (Error, OSError, BotoCoreError, ClientError)
# By dotted path, so that the web server never imports the models that only workers need.
HANDLERS = {"run": "processing.runs.make_run", "cut": "processing.recordings.cut_recording"}


def work_through(jobs: QuerySet[Job]) -> None:
    while (job := claim(jobs)) and run_claimed(job):
        close_old_connections()


def run_claimed(job: Job) -> bool:
    """Returns False if the database, the storage or the disk is in no state for more work just now."""
    attempt = Attempt(job)
    try:
        attempt.scratch.mkdir()
        with attempt.heartbeat():
            import_string(HANDLERS[job.kind])(attempt)
    except Superseded:
        attempt.discard()
    except JobFailed as failure:
        _fail(attempt, str(failure))
    except OUTAGES as error:
        # With its heartbeat gone, the sweeper will queue it again. A full disk is not held against it.
        logger.error("%s was interrupted (%s).", job, type(error).__name__)
        if isinstance(error, OperationalError) or getattr(error, "errno", None) == errno.ENOSPC:
            with suppress(*OUTAGES):
                close_old_connections()
                if attempt.row.update(status=Job.Status.QUEUED, attempt_token=None, attempts=F("attempts") - 1):
                    attempt.discard()
        return False
    except Exception as error:
        logger.exception("%s failed.", job)
        _fail(attempt, f"Processing failed unexpectedly ({type(error).__name__}). The server's log has the details.")
    finally:
        shutil.rmtree(attempt.scratch, ignore_errors=True)
        with suppress(*OUTAGES):  # The sweeper does it too.
            delete_spent_originals()
    return True


def _fail(attempt: Attempt, reason: str) -> None:
    attempt.row.update(status=Job.Status.FAILED, error=reason, finished_at=timezone.now())
