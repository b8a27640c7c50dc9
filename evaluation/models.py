"""A study with its clips and participants, each participant's steps, and each step's answers."""

import secrets
from functools import cached_property
from uuid import uuid4

from django.core.validators import MinValueValidator, RegexValidator
from django.db import models

from accounts.models import User
from processing.models import Run

from .design.consent import DEFAULT_CONSENT
from .design.questionnaire import Questionnaire
from .paper_questionnaire import paper_questionnaire


def new_seed() -> int:
    """A random seed for a new study. A released migration names this function."""
    return secrets.randbelow(2**31)


def pseudonym_of(number: int) -> str:
    """What a study's rater with this number is called in reports and exports."""
    return f"R{number:02}"


class StudyQuerySet(models.QuerySet["Study"]):
    """Queries on studies."""

    def managed_by(self, user: User) -> StudyQuerySet:
        """The studies that the user may see and change: all for an admin, and their teams' for a researcher."""
        if user.is_admin:
            return self
        return self.filter(researchers=user) if user.is_researcher else self.none()


class Study(models.Model):
    """Clips, a questionnaire and a protocol for rating them. Only a draft can change, and only an open one is rated."""

    class Status(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        CLOSED = "closed"

    class Protocol(models.TextChoices):
        BLIND_FIRST = "blind_first", "Blind first: clean clips, then the alarms"
        OVERLAY_ONLY = "overlay_only", "Overlay only: as in the paper"

    class Purpose(models.TextChoices):
        TEST = "test", "Test the alarms"
        TUNING = "tuning", "Tune the alarms"

    class OnWithdrawal(models.TextChoices):
        ERASE = "erase", "Erase her answers"
        KEEP = "keep", "Keep her answers, without her name"

    class LabelSource(models.TextChoices):
        RATERS = "raters", "The raters' majority"
        IMPORTED = "imported", "Labels imported with the videos"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=200)
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    researchers = models.ManyToManyField(User, related_name="studies")
    questionnaire = models.JSONField(default=paper_questionnaire)
    protocol = models.CharField(
        max_length=15,
        choices=Protocol,
        default=Protocol.BLIND_FIRST,
        help_text="An overlay sways what a rater thinks she saw. Blind first locks her judgement beforehand.",
    )
    purpose = models.CharField(
        max_length=10, choices=Purpose, default=Purpose.TEST, help_text="A test takes no clip of the tuning split."
    )
    language = models.CharField(
        max_length=20,
        default="en",
        validators=[RegexValidator(r"^[a-z]{2,3}(-[A-Za-z0-9]+)*\Z")],
        help_text="The questionnaire's language as a code, such as en, de or ko. Screen readers need it.",
    )
    consent_text = models.TextField(default=DEFAULT_CONSENT, max_length=50_000)
    consent_version = models.PositiveIntegerField(default=1)
    on_withdrawal = models.CharField(
        "when a rater withdraws",
        max_length=10,
        choices=OnWithdrawal,
        default=OnWithdrawal.ERASE,
        help_text="The consent form ends with a paragraph that says so.",
    )
    raters_per_clip = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text="Leave it empty to give every clip to every rater.",
    )
    expected_raters = models.PositiveSmallIntegerField(
        default=9,
        validators=[MinValueValidator(1)],
        help_text="With a number of raters per clip, the clips are shared evenly among this many.",
    )
    repeats = models.PositiveSmallIntegerField(
        "repeated clips",
        default=0,
        help_text="How many of her clips each rater gets twice, unannounced, to measure her consistency.",
    )
    practice_run = models.ForeignKey(Run, models.PROTECT, null=True, blank=True, related_name="practice_in")
    practice_borrowed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # as for a Clip
    # Both are empty until the first rater consents or a researcher chooses. See `design/labelling.py`.
    label_source = models.CharField(max_length=10, choices=LabelSource, blank=True)
    quorum = models.PositiveSmallIntegerField(null=True)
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

    @property
    def is_blind_first(self) -> bool:
        """Whether raters judge the clean clips, and lock those answers, before they see any alarm."""
        return self.protocol == self.Protocol.BLIND_FIRST

    @property
    def optional_events(self) -> list[str]:
        """The keys of the events that it asks about beside the paper's."""
        return [event.key for event in self.instrument.events if event.is_optional]

    @property
    def full_consent(self) -> str:
        """The consent text, followed by the paragraph on what happens when a rater withdraws."""
        return f"{self.consent_text}\n\n{self.instrument.withdrawal[self.on_withdrawal]}"

    @cached_property
    def instrument(self) -> Questionnaire:
        """Its `questionnaire`, parsed. Whoever changes that deletes this attribute."""
        return Questionnaire.model_validate(self.questionnaire)


class Clip(models.Model):
    """A video in a study, pinned to the run that its raters see."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    study = models.ForeignKey(Study, models.CASCADE, related_name="clips")
    run = models.ForeignKey(Run, models.PROTECT, related_name="clips")
    number = models.PositiveIntegerField()
    # The colleague who added it, if they saw the video only through another study. The clip then lets no one else see
    # the video in the library, and raters get it only for as long as that colleague can see it.
    borrowed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["study", "number"], name="one_clip_per_number")]

    def __str__(self) -> str:
        return f"C{self.number:02}"


class Participant(models.Model):
    """One rater in one study. As a string it is the rater's pseudonym, such as R01."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    study = models.ForeignKey(Study, models.CASCADE, related_name="participants")
    user = models.ForeignKey(User, models.PROTECT, related_name="participations")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=150, blank=True)
    email = models.EmailField(blank=True)
    is_simulated = models.BooleanField(default=False)
    link_version = models.PositiveIntegerField(default=1)
    link_expires_at = models.DateTimeField(null=True)  # none for those who need no link
    created_at = models.DateTimeField(auto_now_add=True)
    mailed_at = models.DateTimeField(null=True)
    consented_at = models.DateTimeField(null=True)  # The rater's steps are assigned at this moment.
    consent_version = models.PositiveIntegerField(null=True)
    locked_at = models.DateTimeField(null=True)  # when the rater's blind answers became final
    withdrawn_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["study", "user"], name="one_participation_per_user"),
            models.UniqueConstraint(fields=["study", "number"], name="one_participant_per_number"),
        ]

    def __str__(self) -> str:
        return pseudonym_of(self.number)


class Step(models.Model):
    """One screen of questions for one rater: about a clip, or about no clip."""

    class Stage(models.TextChoices):
        ABOUT = "about", "About you"
        CLEAN_INTRO = "clean_intro", "Practice"
        CLEAN = "clean", "Clips"
        LOCK = "lock", "Finish part 1"
        OVERLAY_INTRO = "overlay_intro", "Alarm practice"
        OVERLAY = "overlay", "Alarms"
        SYSTEM = "system", "Last questions"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="steps")
    stage = models.CharField(max_length=15, choices=Stage)
    position = models.PositiveIntegerField()
    clip = models.ForeignKey(Clip, models.CASCADE, null=True, related_name="steps")
    is_repeat = models.BooleanField(default=False)
    is_complete = models.BooleanField(default=False)
    would_not_play = models.BooleanField(default=False)  # It is then complete, but no rating of its clip.
    # For the dashboard's flags. The first two are none unless a browser reported them.
    watched = models.FloatField(null=True)  # share of the clip that was played
    seconds = models.FloatField(null=True)  # spent on it with the page in view
    sole_rating = models.PositiveSmallIntegerField(null=True)  # set when all its Likert items got this one answer

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["participant", "position"], name="one_step_per_position")]

    def __str__(self) -> str:
        return f"{self.stage} step {self.position}"


class Answer(models.Model):
    """The current answer to one question in one step."""

    step = models.ForeignKey(Step, models.CASCADE, related_name="answers", db_index=False)
    question = models.CharField(max_length=40)
    value = models.JSONField(null=True)  # none once the rater has cleared it
    is_moot = models.BooleanField(default=False)  # The step's other answers no longer call for this one.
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
