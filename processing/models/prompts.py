"""Prompts for a video generator."""

from uuid import uuid4

from django.db import models

from accounts.models import User


class PromptTemplate(models.Model):
    """A researcher's text with slots, from which prompts are made."""

    owner = models.OneToOneField(User, models.CASCADE, related_name="+")
    text = models.TextField()
    slots = models.JSONField()  # by attribute, its options as [value, wording]

    def __str__(self) -> str:
        return f"Prompt template of {self.owner}"


class Prompt(models.Model):
    """A text to give a video generator, with the attributes that it asks for."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    owner = models.ForeignKey(User, models.PROTECT, related_name="prompts")
    number = models.PositiveIntegerField()
    text = models.TextField()
    attributes = models.JSONField()

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["owner", "number"], name="one_prompt_per_number")]

    def __str__(self) -> str:
        return f"P{self.number:03}"
