"""Background work."""

from uuid import uuid4

from django.db import models

from accounts.models import User


class Job(models.Model):
    """A piece of background work. This row is the truth; the broker only wakes a worker."""

    class Status(models.TextChoices):
        """Where a job stands. A running one goes back to the queue if its worker dies or meets an outage."""

        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    PENDING = (Status.QUEUED, Status.RUNNING)

    class Lane(models.TextChoices):
        """A queue with its own workers, so that a day-long recording holds up neither short clips nor reports."""

        CLIPS = "clips"
        LONG = "long"
        REPORTS = "reports"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    lane = models.CharField(max_length=10, choices=Lane, default=Lane.CLIPS)
    kind = models.CharField(max_length=30)  # a key of JOB_KINDS
    arguments = models.JSONField(default=dict)  # Read them through the kind's class.
    video = models.ForeignKey("Video", models.CASCADE, null=True, related_name="jobs")
    requested_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    progress = models.FloatField(default=0)  # 0 to 1
    result = models.JSONField(default=dict)  # a short note for whoever waits, and never what must be kept
    error = models.TextField(blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)  # without those that an outage interrupted
    interruptions = models.PositiveIntegerField(default=0)
    attempt_token = models.UUIDField(null=True)
    heartbeat_at = models.DateTimeField(null=True)  # by the database's clock, since a worker's own may be off
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["status", "created_at"])]

    def __str__(self) -> str:
        return f"{self.kind} job {self.pk}"

    @property
    def is_pending(self) -> bool:
        """Whether it is queued or running."""
        return self.status in self.PENDING


class WorkerProcess(models.Model):
    """A worker process's last sign of life, for the status page."""

    name = models.CharField(max_length=255, primary_key=True)
    lane = models.CharField(max_length=10, choices=Job.Lane)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Housekeeping(models.Model):
    """Housekeeping's last report, in one row."""

    seen_at = models.DateTimeField()
    failing = models.JSONField(default=list)  # the names of the chores whose last turn failed

    def __str__(self) -> str:
        return f"Housekeeping at {self.seen_at}"
