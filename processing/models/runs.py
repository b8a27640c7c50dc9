"""Analyses, and the profiles and models that make them."""

from importlib.metadata import version
from typing import Any
from uuid import uuid4

from django.db import models
from django.db.models import Q

from accounts.models import User

from ..vision.alarms.events import EVENTS, UNOBSERVABLE, Event
from ..vision.alarms.profiles import Profile, parse_profile
from .jobs import Job

VERSION = version("aura-icu")


class Verdict(models.TextChoices):
    """What a run says about one event in its video."""

    ALARM = "alarm"
    QUIET = "quiet"
    UNOBSERVABLE = "unobservable"


class SavedProfile(models.Model):
    """One version of a researcher's named profile. Editing adds a version."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    owner = models.ForeignKey(User, models.PROTECT, related_name="profiles")
    name = models.CharField(max_length=80)
    version = models.PositiveIntegerField()
    values = models.JSONField()
    is_deleted = models.BooleanField(default=False)  # Runs bear its name and version, so those are never used again.
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "owner", "-version"]
        constraints = [models.UniqueConstraint(fields=["owner", "name", "version"], name="one_profile_per_version")]

    def __str__(self) -> str:
        return f"{self.name} v{self.version}"


class SceneModel(models.Model):
    """A trained scene detector. New runs use the one that is active."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=100)
    file = models.FileField(max_length=200)
    sha256 = models.CharField(max_length=64)
    is_active = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            models.UniqueConstraint(fields=["is_active"], condition=Q(is_active=True), name="one_active_model")
        ]

    def __str__(self) -> str:
        return self.name


class RunQuerySet(models.QuerySet["Run"]):
    """Selections of runs."""

    def used_by_studies(self) -> RunQuerySet:
        """Those that are a clip or the practice clip of some study, once for each use."""
        return self.filter(Q(clips__isnull=False) | Q(practice_in__isnull=False))


class Run(models.Model):
    """One analysis of one video. It is written once, whole, and never changes."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    video = models.ForeignKey("Video", models.CASCADE, related_name="runs")
    job = models.OneToOneField(Job, models.SET_NULL, null=True)  # A run outlives the job that made it.
    input_sha256 = models.CharField(max_length=64)
    model_sha256 = models.CharField(max_length=64)
    profile_name = models.CharField(max_length=100)
    profile_values = models.JSONField()
    bed_region = models.JSONField(null=True)
    aura_version = models.CharField(max_length=20)
    verdicts = models.JSONField(default=dict)  # by event. They repeat `result`, which can be too large for a list.
    result = models.JSONField()
    timeline = models.FileField(max_length=200)
    overlay = models.FileField(max_length=200)
    landmarks = models.FileField(max_length=200)
    scene = models.FileField(max_length=200, blank=True)  # the boxes: a scene model's, or else the tracker's
    created_at = models.DateTimeField(auto_now_add=True)

    objects = RunQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "id"]

    def __str__(self) -> str:
        return f"{self.profile_name} run {self.pk}"

    @property
    def profile(self) -> Profile:
        """The parameters that it was made with. An alarm that was added to its method since is switched off."""
        return parse_profile(self.profile_values).limited_to(self.verdicts)

    @property
    def events(self) -> list[Event]:
        """The events that it looked for. Its method may lack some, or its profile may have switched them off."""
        return [event for event in EVENTS.values() if event.key in self.verdicts]

    @property
    def is_unobservable(self) -> bool:
        """Whether it could give a verdict on no event at all."""
        return set(self.verdicts.values()) == {UNOBSERVABLE}

    def verdict_on(self, event: Event) -> str:
        """One of Verdict. An event that it did not look for is unobservable, never quiet."""
        return self.verdicts.get(event.key, UNOBSERVABLE)

    def episodes_of(self, event: Event) -> list[dict[str, Any]]:
        """When the event's alarm was on: each time with its `start` and `end` in seconds, and its `peak`."""
        return self.result[event.key]["episodes"] if event.key in self.verdicts else []
