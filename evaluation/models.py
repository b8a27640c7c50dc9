import secrets
from functools import cached_property
from uuid import uuid4

from django.db import models

from accounts.models import User
from processing.models import Run

from .paper_questionnaire import paper_questionnaire
from .questionnaire import Questionnaire


def new_seed() -> int:
    return secrets.randbelow(2**31)


class StudyQuerySet(models.QuerySet["Study"]):
    def managed_by(self, user: User) -> "StudyQuerySet":
        if user.is_admin:
            return self
        return self.filter(researchers=user) if user.is_researcher else self.none()


class Study(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        CLOSED = "closed"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=200)
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    researchers = models.ManyToManyField(User, related_name="studies")
    questionnaire = models.JSONField(default=paper_questionnaire)
    seed = models.PositiveIntegerField(default=new_seed)  # for raters' orders and the bootstrap
    is_demo = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    opened_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)

    objects = StudyQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "id"]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def asks(self) -> Questionnaire:
        return Questionnaire.model_validate(self.questionnaire)


class Clip(models.Model):
    """A video in a study, pinned to the run that its raters see."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    study = models.ForeignKey(Study, models.CASCADE, related_name="clips")
    run = models.ForeignKey(Run, models.PROTECT, related_name="clips")
    number = models.PositiveIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["study", "number"], name="one_clip_per_number")]

    def __str__(self) -> str:
        return f"C{self.number:02}"


class Participant(models.Model):
    """One rater in one study."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    study = models.ForeignKey(Study, models.CASCADE, related_name="participants")
    user = models.ForeignKey(User, models.PROTECT, related_name="participations")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=150, blank=True)
    is_simulated = models.BooleanField(default=False)
    link_version = models.PositiveIntegerField(default=1)
    link_expires_at = models.DateTimeField(null=True)  # none for those who need no link
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["study", "user"], name="one_participation_per_user"),
            models.UniqueConstraint(fields=["study", "number"], name="one_participant_per_number"),
        ]

    def __str__(self) -> str:
        """Her pseudonym."""
        return f"R{self.number:02}"


class Step(models.Model):
    """One screen of questions for one rater: about a clip, or about no clip."""

    class Stage(models.TextChoices):
        OVERLAY = "overlay"
        SYSTEM = "system"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="steps")
    stage = models.CharField(max_length=10, choices=Stage)
    position = models.PositiveIntegerField()
    clip = models.ForeignKey(Clip, models.CASCADE, null=True, related_name="steps")
    is_complete = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["participant", "position"], name="one_step_per_position")]

    def __str__(self) -> str:
        return f"{self.stage} step {self.position}"


class Answer(models.Model):
    """The current answer to one question in one step."""

    step = models.ForeignKey(Step, models.CASCADE, related_name="answers", db_index=False)
    question = models.CharField(max_length=40)
    value = models.JSONField(null=True)  # none once she has cleared it
    given_at = models.DateTimeField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["step", "question"], name="one_answer_per_question")]

    def __str__(self) -> str:
        return self.question


class AnswerRevision(models.Model):
    """Every value that was ever received, the current one included."""

    answer = models.ForeignKey(Answer, models.CASCADE, related_name="revisions", db_index=False)
    value = models.JSONField(null=True)
    given_at = models.DateTimeField()
    received_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["given_at"]
        constraints = [models.UniqueConstraint(fields=["answer", "given_at"], name="one_revision_per_moment")]

    def __str__(self) -> str:
        return f"{self.answer} at {self.given_at}"
