"""Search and filters, shared by the library, a study's clip picker and the API."""

from collections.abc import Sequence
from typing import Any
from unicodedata import normalize

from django.db.models import Q, QuerySet
from django.forms import HiddenInput
from django_filters import CharFilter, ChoiceFilter, Filter, FilterSet, UUIDFilter

from ..models import Job, Tag, Verdict, Video
from ..vision.alarms.events import EVENTS, Event
from .attributes import TABLE_1, title_of


def _choice(path: str, label: str, choices: Sequence[tuple[str, Any]]) -> ChoiceFilter:
    return ChoiceFilter(path, choices=choices, label=label, empty_label="Any")


class VerdictFilter(ChoiceFilter):
    """Videos by their latest run's verdict on one event."""

    def __init__(self, event: Event) -> None:
        path = f"latest_run__verdicts__{event.key}"
        super().__init__(path, choices=Verdict.choices, label=event.name, empty_label="Any")

    def filter(self, videos: QuerySet[Video], verdict: str) -> QuerySet[Video]:
        """Keeps those with the verdict. As in `Run.verdict_on`, an event that was not looked for is unobservable."""
        if not verdict:
            return videos
        matches = Q((self.field_name, verdict))
        if verdict == Verdict.UNOBSERVABLE:
            matches |= Q((f"{self.field_name}__isnull", True), latest_run__isnull=False)
        return videos.filter(matches)


class VideoFilter(FilterSet):
    """Narrows videos by a query string. It has a filter for each event, and one for each attribute of Table 1."""

    @classmethod
    def get_filters(cls) -> dict[str, Filter]:
        """Every filter by its query parameter, in the order of the form."""
        return {
            "search": CharFilter("search", method="by_name_or_tag", label="Search names and tags"),
            "status": _choice("latest_job__status", "Status", Job.Status.choices),
            **{event.key: VerdictFilter(event) for event in EVENTS.values()},
            "split": _choice("split", "Split", Video.Split.choices),
            "footage": _choice("footage", "Footage", [(value, value.title()) for value in Video.Footage.values]),
            "source": UUIDFilter("source", widget=HiddenInput),
            "screened": _choice("screened", "Screening", Video.Screened.choices),
            **{
                name: _choice(f"attributes__{name}", title_of(name), [(value, value) for value in values])
                for name, values in TABLE_1.items()
            },
        }

    def by_name_or_tag(self, videos: QuerySet[Video], name: str, words: str) -> QuerySet[Video]:
        """Keeps the videos whose name contains the words, or that have them as a whole tag."""
        words = normalize("NFC", words)  # as names and tags are stored
        tagged = Tag.objects.filter(name=words.lower()).values("video")
        return videos.filter(Q(name__icontains=words) | Q(pk__in=tagged))
