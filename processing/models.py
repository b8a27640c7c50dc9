from uuid import uuid4

from django.db import models
from django.db.models import Q

from accounts.models import User

from .vision.profiles import Profile, parse_profile


class Verdict(models.TextChoices):
    ALARM = "alarm"
    QUIET = "quiet"
    UNOBSERVABLE = "unobservable"


class Job(models.Model):
    """A piece of background work. This row is the truth; the broker only wakes a worker."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    kind = models.CharField(max_length=30)
    arguments = models.JSONField(default=dict)
    video = models.ForeignKey("Video", models.CASCADE, null=True, related_name="jobs")
    requested_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    progress = models.FloatField(default=0)  # 0 to 1
    result = models.JSONField(default=dict)
    error = models.TextField(blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    attempt_token = models.UUIDField(null=True)
    heartbeat_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["status", "created_at"])]

    def __str__(self) -> str:
        return f"{self.kind} job {self.pk}"

    @property
    def is_pending(self) -> bool:
        return self.status in (self.Status.QUEUED, self.Status.RUNNING)


class VideoQuerySet(models.QuerySet["Video"]):
    def visible_to(self, user: User) -> "VideoQuerySet":
        """A researcher sees her own uploads and the clips of her studies. Raters get clips through their sheets."""
        if user.is_admin:
            return self
        if not user.is_researcher:
            return self.none()
        in_her_studies = Run.objects.filter(clips__study__researchers=user).values("video")
        return self.filter(Q(owner=user) | Q(pk__in=in_her_studies))


class Video(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    owner = models.ForeignKey(User, models.PROTECT, null=True, related_name="videos")  # none when a command added it
    name = models.CharField(max_length=255)
    sha256 = models.CharField(max_length=64, db_index=True)
    size_bytes = models.BigIntegerField()
    original = models.FileField(max_length=200)
    clean = models.FileField(max_length=200, blank=True)
    thumbnail = models.FileField(max_length=200, blank=True)
    duration = models.FloatField(null=True, help_text="seconds")
    width = models.PositiveIntegerField(null=True)
    height = models.PositiveIntegerField(null=True)
    frame_rate = models.FloatField(null=True)
    bed_region = models.JSONField(null=True, help_text="left, top, right and bottom, as shares of the picture")
    latest_job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    latest_run = models.ForeignKey("Run", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    objects = VideoQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "id"]
        constraints = [models.UniqueConstraint(fields=["owner", "sha256"], name="one_upload_per_owner")]

    def __str__(self) -> str:
        return self.name

    @property
    def folder(self) -> str:
        """Where in the storage all of its files are."""
        return f"videos/{self.pk}"


class SavedProfile(models.Model):
    """One version of a researcher's named profile. Editing adds a version."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    owner = models.ForeignKey(User, models.PROTECT, related_name="profiles")
    name = models.CharField(max_length=80)
    version = models.PositiveIntegerField()
    values = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "owner", "-version"]
        constraints = [models.UniqueConstraint(fields=["owner", "name", "version"], name="one_profile_per_version")]

    def __str__(self) -> str:
        return f"{self.name} v{self.version}"


class Run(models.Model):
    """One analysis of one video. It is written once, whole, and never changes."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    video = models.ForeignKey(Video, models.CASCADE, related_name="runs")
    job = models.OneToOneField(Job, models.CASCADE)
    input_sha256 = models.CharField(max_length=64)
    model_sha256 = models.CharField(max_length=64)
    profile_name = models.CharField(max_length=100)
    profile_values = models.JSONField()
    bed_region = models.JSONField(null=True)
    aura_version = models.CharField(max_length=20)
    collision = models.CharField(max_length=12, choices=Verdict)
    agitation = models.CharField(max_length=12, choices=Verdict)
    result = models.JSONField()
    timeline = models.FileField(max_length=200)
    overlay = models.FileField(max_length=200)
    landmarks = models.FileField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at", "id"]

    def __str__(self) -> str:
        return f"{self.profile_name} run {self.pk}"

    @property
    def profile(self) -> Profile:
        return parse_profile(self.profile_values)
