"""What the analysis of a study stores: adjudicated labels, robustness analyses and saved reports."""

from uuid import uuid4

from django.db import models

from accounts.models import User
from evaluation.models import Clip, Step, Study
from processing.models import Job


class Adjudication(models.Model):
    """A researcher's label. It counts only while the raters are tied or too few."""

    clip = models.ForeignKey(Clip, models.CASCADE, related_name="+", db_index=False)
    event = models.CharField(max_length=40)  # its key
    label = models.BooleanField()
    by = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["clip", "event"], name="one_adjudication_per_event")]

    def __str__(self) -> str:
        return f"{self.event}: {'yes' if self.label else 'no'}"


class RobustnessAnalysis(models.Model):
    """A study's clips rescored under one profile and its variations."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="robustness_analyses")
    profile_name = models.CharField(max_length=100)
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")
    variants = models.JSONField(null=True)  # a list of ScoredVariant, once the job is done

    class Meta:
        ordering = ["profile_name"]
        constraints = [models.UniqueConstraint(fields=["study", "profile_name"], name="one_analysis_per_profile")]

    def __str__(self) -> str:
        return self.profile_name

    @property
    def state(self) -> Job:
        """Its job, or once that has been deleted, an unsaved one that says how it ended."""
        if self.job:
            return self.job
        if self.variants is None:
            return Job(status=Job.Status.FAILED, error="It did not finish. Start it again.")
        return Job(status=Job.Status.DONE, progress=1)


class SavedReport(models.Model):
    """A study's frozen results. The answers behind them are in SavedAnswers."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    study = models.ForeignKey(Study, models.CASCADE, related_name="saved_reports")
    figures = models.TextField()  # Results as JSON, in text so that no database reorders its keys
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
