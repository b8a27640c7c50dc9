from uuid import uuid4

from django.db import models

from accounts.models import User
from evaluation.models import Clip, Step, Study
from processing.models import Job


class Adjudication(models.Model):
    """A researcher's label. It counts only while the raters are tied or too few."""

    clip = models.ForeignKey(Clip, models.CASCADE, related_name="+", db_index=False)
    alarm = models.CharField(max_length=10)
    label = models.BooleanField()
    by = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["clip", "alarm"], name="one_adjudication_per_alarm")]

    def __str__(self) -> str:
        return f"{self.alarm}: {'yes' if self.label else 'no'}"


class Sweep(models.Model):
    """A study's clips rescored under one profile and its variations. Its job's result holds the verdicts."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="sweeps")
    profile_name = models.CharField(max_length=100)
    job = models.OneToOneField(Job, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["profile_name"]
        constraints = [models.UniqueConstraint(fields=["study", "profile_name"], name="one_sweep_per_profile")]

    def __str__(self) -> str:
        return self.profile_name


class SavedReport(models.Model):
    """Frozen figures. The answers behind them are in SavedAnswers."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    study = models.ForeignKey(Study, models.CASCADE, related_name="saved_reports")
    figures = models.TextField()  # JSON, as text so that no database reorders its keys
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"{self.study}, {self.created_at:%d %b %Y %H:%M}"


class SavedAnswers(models.Model):
    """One rater's answers as they were. They hang on one of her steps, so that erasing her erases them too."""

    report = models.ForeignKey(SavedReport, models.CASCADE, related_name="answers")
    step = models.ForeignKey(Step, models.CASCADE, related_name="+")
    rows = models.JSONField()

    def __str__(self) -> str:
        return f"Answers behind {self.report}"
