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
    """Trying again would not help. The message is for the user."""


class Superseded(Exception):
    """The job was deleted or given to another worker."""


class Attempt:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.scratch: Path = settings.SCRATCH_DIR / f"attempt-{job.attempt_token}"
        self._stored_folders: set[str] = set()
        self._progress, self._progressed_at = 0.0, time.monotonic()
        self._superseded = False

    @property
    def row(self) -> QuerySet[Job]:
        """The job, for as long as it is still this attempt's."""
        return Job.objects.filter(pk=self.job.pk, attempt_token=self.job.attempt_token, status=Job.Status.RUNNING)

    @property
    def threads(self) -> int:
        """A lone job may use every core; jobs in a batch have one each."""
        pending = Job.objects.filter(status__in=Job.PENDING)
        return usable_cores() if pending[:2].count() == 1 else 1

    def report(self, progress: float) -> None:
        if self._superseded:
            raise Superseded
        self._progress, self._progressed_at = progress, time.monotonic()

    def store(self, file: Path, *, folder: str) -> str:
        """Each attempt has its own subfolder, so a late one cannot touch the files of the one that finished."""
        own = f"{folder}/{self.job.attempt_token}"
        self._stored_folders.add(own)
        return store(file, f"{own}/{file.name}")

    def discard(self) -> None:
        for folder in self._stored_folders:
            delete_folder(folder)

    def local_path(self, stored: FieldFile) -> Path:
        """From a bucket it is copied into the scratch folder, and so goes when the attempt ends."""
        if not settings.S3_BUCKET:
            return Path(stored.path)
        copy = self.scratch / f"input-{stored.field.name}"
        bucket().download_file(stored.name, str(copy), Callback=lambda size: self.report(self._progress))
        return copy

    @contextmanager
    def finishing(self, **result: Any) -> Iterator[None]:
        """What is written in this block commits with the job's end, so it happens exactly once."""
        with transaction.atomic():
            if not self.row.update(status=Job.Status.DONE, progress=1, result=result, finished_at=timezone.now()):
                raise Superseded
            yield

    @contextmanager
    def heartbeat(self) -> Iterator[None]:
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
            if time.monotonic() - self._progressed_at > STALL_SECONDS:
                logger.error("%s made no progress for %d s; ending its process.", self.job, STALL_SECONDS)
                os._exit(1)  # Nothing gentler interrupts native code. Celery replaces the process.
            try:
                self._superseded = not self.row.update(heartbeat_at=Now(), progress=self._progress)
            except Error:
                connection.close()  # The database may be restarting; the next beat reconnects.
        connection.close()
