"""The library."""

from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import Q

from accounts.models import User

from .jobs import Job
from .prompts import Prompt
from .runs import Run


class VideoQuerySet(models.QuerySet["Video"]):
    """Selections of videos."""

    def visible_to(self, user: User) -> VideoQuerySet:
        """Those that the user may see. An admin sees all, and a rater none: raters get clips through their sheets.

        Researchers see their own uploads, and those that the owner or an admin has put into one of their studies.
        """
        if user.is_admin:
            return self
        if not user.is_researcher:
            return self.none()
        in_own_studies = Run.objects.filter(clips__study__researchers=user, clips__borrowed_by=None).values("video")
        return self.filter(Q(owner=user) | Q(pk__in=in_own_studies))

    def with_state(self) -> VideoQuerySet:
        """With the latest job and run, read in one statement. Read apart, a job could be done and yet have no run."""
        return self.select_related("latest_job", "latest_run")

    def study_material(self) -> VideoQuerySet:
        """Without what could be no clip of a real study: long recordings, failed uploads and the demo's drawings."""
        failed = Q(latest_run=None, latest_job__status=Job.Status.FAILED)
        return self.filter(is_recording=False, is_demo=False).exclude(failed)


class Video(models.Model):
    """One clip or long recording in the library, with its files and what is known about it."""

    class Footage(models.TextChoices):
        """Whom a video shows, which decides whether it is blurred and needs a sign-off."""

        SYNTHETIC = "synthetic", "Synthetic: generated or drawn, no real person"
        REAL = "real", "Real people: blur it"
        BLURRED = "blurred", "Real people, already blurred"

    class Split(models.TextChoices):
        """Whether a video serves to tune thresholds or to test them."""

        TUNING = "tuning"
        TEST = "test"

    class Screened(models.TextChoices):
        """How far a video has come through the two screening stages."""

        NOT_YET = "not_yet", "Not screened"
        FIRST_STAGE = "first_stage", "Passed stage 1"
        ACCEPTED = "accepted"
        REJECTED = "rejected"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    owner = models.ForeignKey(User, models.PROTECT, null=True, related_name="videos")  # none when a command added it
    name = models.CharField(max_length=255)
    sha256 = models.CharField(max_length=64, db_index=True)
    size_bytes = models.BigIntegerField()
    footage = models.CharField(max_length=10, choices=Footage)
    blur_strength = models.FloatField(null=True, help_text="for real footage; 1 is the Zurich paper's blur")
    signed_off_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    delete_after = models.DateField(null=True, db_index=True)
    footage_deleted_at = models.DateTimeField(null=True)
    is_recording = models.BooleanField(default=False, help_text="It is cut into clips and not analysed itself.")
    is_demo = models.BooleanField(default=False, help_text="It was drawn for the demo study.")
    source = models.ForeignKey("self", models.SET_NULL, null=True, related_name="cut_clips")
    offset = models.FloatField(null=True, help_text="seconds into its source")
    original = models.FileField(max_length=200, blank=True)  # Real footage has one only while its job is pending.
    clean = models.FileField(max_length=200, blank=True)  # type: ignore[assignment]  # It hides Model.clean.
    thumbnail = models.FileField(max_length=200, blank=True)
    duration = models.FloatField(null=True, help_text="seconds")
    width = models.PositiveIntegerField(null=True)
    height = models.PositiveIntegerField(null=True)
    frame_rate = models.FloatField(null=True)
    attributes = models.JSONField(default=dict)
    split = models.CharField(max_length=10, choices=Split, blank=True)
    generator = models.CharField(max_length=200, blank=True)
    prompt = models.TextField(blank=True)
    from_prompt = models.ForeignKey(Prompt, models.SET_NULL, null=True, related_name="videos")
    # By event, whether it happened, according to someone outside any study. One that is left out is unknown.
    labels = models.JSONField(default=dict)
    screened = models.CharField(max_length=12, choices=Screened, default=Screened.NOT_YET)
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

    def is_controlled_by(self, user: User) -> bool:
        """Whether the user may delete it, set its retention date and share it: the owner and admins may."""
        return user.is_admin or self.owner_id == user.pk

    @property
    def awaits_sign_off(self) -> bool:
        # Whether it shows real people, has a clean copy to watch, and is not signed off. A docstring here would go
        # into the OpenAPI schema.
        return self.footage != self.Footage.SYNTHETIC and self.signed_off_by_id is None and bool(self.clean)


class Upload(models.Model):
    """A file that is arriving in pieces. What has come so far is in the scratch folder."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=255)
    size_bytes = models.BigIntegerField()
    fingerprint = models.CharField(max_length=100)
    options = models.JSONField(encoder=DjangoJSONEncoder)
    touched_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> Path:
        """The scratch file to which the pieces are appended."""
        return settings.SCRATCH_DIR / f"pieces-{self.pk}"

    @property
    def received_bytes(self) -> int:
        """How much has arrived, which is the offset of the next piece."""
        return self.path.stat().st_size if self.path.exists() else 0


class Tag(models.Model):
    """A word, in lower case, by which a video can be found."""

    video = models.ForeignKey(Video, models.CASCADE, related_name="tags", db_index=False)
    name = models.CharField(max_length=50, db_index=True)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["video", "name"], name="one_tag_per_name")]

    def __str__(self) -> str:
        return self.name


class Screening(models.Model):
    """One stage's decision on one video."""

    video = models.ForeignKey(Video, models.CASCADE, related_name="screenings", db_index=False)
    stage = models.PositiveSmallIntegerField()
    reason = models.CharField(max_length=200, blank=True)  # for rejecting it; blank when it was accepted
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["stage"]
        constraints = [models.UniqueConstraint(fields=["video", "stage"], name="one_screening_per_stage")]

    def __str__(self) -> str:
        return f"Stage {self.stage}: {self.reason or 'accepted'}"
