"""Search and filters, shared by the library, a study's clip picker and the API."""

from collections.abc import Sequence
from typing import Any
from unicodedata import normalize

from django.db.models import Q, QuerySet
from django.forms import HiddenInput
from django_filters import CharFilter, ChoiceFilter, FilterSet, UUIDFilter

from ..models import Job, Tag, Verdict, Video
from .attributes import TABLE_1, title_of


def _choice(path: str, label: str, choices: Sequence[tuple[str, Any]]) -> ChoiceFilter:
    return ChoiceFilter(path, choices=choices, label=label, empty_label="Any")


def _attribute(name: str) -> ChoiceFilter:
    return _choice(f"attributes__{name}", title_of(name), [(value, value) for value in TABLE_1[name]])


class VideoFilter(FilterSet):
    search = CharFilter(method="by_name_or_tag", label="Search names and tags")
    status = _choice("latest_job__status", "Status", Job.Status.choices)
    collision = _choice("latest_run__collision", "Collision", Verdict.choices)
    agitation = _choice("latest_run__agitation", "Agitation", Verdict.choices)
    split = _choice("split", "Split", Video.Split.choices)
    footage = _choice("footage", "Footage", [(value, value.title()) for value in Video.Footage.values])
    source = UUIDFilter("source", widget=HiddenInput)
    screened = _choice("screened", "Screening", Video.Screened.choices)
    gendered_appearance = _attribute("gendered_appearance")
    racial_appearance = _attribute("racial_appearance")
    behaviour = _attribute("behaviour")
    camera_angle = _attribute("camera_angle")
    full_body_visibility = _attribute("full_body_visibility")
    medical_staff = _attribute("medical_staff")

    def by_name_or_tag(self, videos: QuerySet[Video], name: str, words: str) -> QuerySet[Video]:
        words = normalize("NFC", words)  # as names and tags are stored
        return videos.filter(
            Q(name__icontains=words) | Q(pk__in=Tag.objects.filter(name=words.lower()).values("video"))
        )
