"""Running claimed jobs. Apps register a handler for each kind of job."""

import logging
import shutil
from contextlib import suppress

from django.db import Error, close_old_connections
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from ..files import delete_folder
from ..models import Job
from ..sharp_footage import delete_spent_originals
from .attempt import Attempt, JobFailed, Superseded
from .queue import claim

logger = logging.getLogger(__name__)

# By dotted path, so that the web server never imports the models that only workers need.
HANDLERS = {"run": "processing.runs.make_run", "cut": "processing.recordings.cut_recording"}


def work_through(jobs: QuerySet[Job]) -> None:
    while job := claim(jobs):
        run_claimed(job)
        close_old_connections()


def run_claimed(job: Job) -> None:
    attempt = Attempt(job)
    try:
        attempt.scratch.mkdir()
        with attempt.heartbeat():
            import_string(HANDLERS[job.kind])(attempt)
    except Superseded:
        for folder in attempt.stored_folders:
            delete_folder(folder)
    except JobFailed as failure:
        _fail(attempt, str(failure))
    except (Error, OSError):
        # The database or the disk, not the job. With its heartbeat gone, the sweeper will queue it again.
        logger.exception("%s was interrupted.", job)
    except Exception as error:
        logger.exception("%s failed.", job)
        _fail(attempt, f"Processing failed unexpectedly ({type(error).__name__}). The server's log has the details.")
    finally:
        shutil.rmtree(attempt.scratch, ignore_errors=True)
        with suppress(Error, OSError):  # The sweeper does it too.
            delete_spent_originals()


def _fail(attempt: Attempt, reason: str) -> None:
    attempt.row.update(status=Job.Status.FAILED, error=reason, finished_at=timezone.now())
