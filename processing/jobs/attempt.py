"""One worker's try at one job."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import QuerySet
from django.db.models.fields.files import FieldFile
from django.db.models.functions import Now
from django.utils import timezone

from ..models import Job
from ..storage.files import bucket, delete_folder, store
from ..vision.parallel import usable_cores

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 1
STALL_SECONDS = 600  # A job of any length reports progress far more often.


class JobFailed(Exception):
    """The job cannot be done, and trying again would not help. The message is for the user."""


class Superseded(Exception):
    """The job was deleted or given to another worker."""


class Attempt:
    """What a job's handler works with: a scratch folder, progress reports, storage, and a way to finish once."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.scratch: Path = settings.SCRATCH_DIR / f"attempt-{job.attempt_token}"
        self._stored_folders: set[str] = set()
        self._progress = 0.0
        self._progressed_at = time.monotonic()
        self._superseded = False

    @property
    def row(self) -> QuerySet[Job]:
        """A query that matches the job's row for as long as the job is still this attempt's."""
        return Job.objects.filter(pk=self.job.pk, attempt_token=self.job.attempt_token, status=Job.Status.RUNNING)

    @property
    def threads(self) -> int:
        """How many threads the job may use: every core if it is alone, and one if other jobs are pending."""
        pending = Job.objects.filter(status__in=Job.PENDING)
        return usable_cores() if pending[:2].count() == 1 else 1

    def report(self, progress: float) -> None:
        """Notes the share that is done, for the next heartbeat to save. Raises Superseded if the job is lost.

        A handler must call it at least every STALL_SECONDS, or its process is ended.
        """
        if self._superseded:
            raise Superseded
        self._progress = progress
        self._progressed_at = time.monotonic()

    def store(self, file: Path, *, folder: str) -> str:
        """Moves a scratch file into the storage under `folder`, and returns its stored name.

        Each attempt has its own subfolder, so a late one cannot touch the files of the one that finished.
        """
        subfolder = f"{folder}/{self.job.attempt_token}"
        self._stored_folders.add(subfolder)
        return store(file, f"{subfolder}/{file.name}")

    def discard(self) -> None:
        """Deletes every file that this attempt has stored."""
        for folder in self._stored_folders:
            delete_folder(folder)

    def local_path(self, stored: FieldFile) -> Path:
        """A path at which a stored file can be read.

        From a bucket it is copied into the scratch folder, and so goes when the attempt ends.
        """
        if not settings.S3_BUCKET:
            return Path(stored.path)
        copy = self.scratch / f"input-{stored.field.name}"
        bucket().download_file(stored.name, str(copy), Callback=lambda size: self.report(self._progress))
        return copy

    @contextmanager
    def finishing(self, **result: Any) -> Iterator[None]:
        """Marks the job as done, with `result` as its note. Raises Superseded if it is no longer this attempt's.

        What is written in this block commits with the job's end, so it happens exactly once.
        """
        with transaction.atomic():
            updated = self.row.update(status=Job.Status.DONE, progress=1, result=result, finished_at=timezone.now())
            if not updated:
                raise Superseded
            yield

    def finish(self) -> None:
        """Marks the job as done, unless its handler has: one with nothing to write need not call `finishing`."""
        if self.row.exists():
            with self.finishing():
                pass

    @contextmanager
    def heartbeat(self) -> Iterator[None]:
        """While the block runs, a thread saves signs of life and ends the process if the job stalls."""
        ended = threading.Event()
        thread = threading.Thread(target=self._beat_until, args=[ended], daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()
            thread.join()

    def _beat_until(self, ended: threading.Event) -> None:
        while not ended.wait(HEARTBEAT_SECONDS):
            self._exit_if_stalled()
            self._save_heartbeat()
        connection.close()

    def _exit_if_stalled(self) -> None:
        if time.monotonic() - self._progressed_at > STALL_SECONDS:
            logger.error("%s made no progress for %d s; ending its process.", self.job, STALL_SECONDS)
            os._exit(1)  # Nothing gentler interrupts native code. Celery replaces the process.

    def _save_heartbeat(self) -> None:
        try:
            updated = self.row.update(heartbeat_at=Now(), progress=self._progress)
        except Error:
            connection.close()  # The database may be restarting; the next beat reconnects.
        else:
            self._superseded = not updated
