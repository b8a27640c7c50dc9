"""Changing what is known about videos. The edit pages, the API and both imports all come through here."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any
from unicodedata import normalize
from uuid import UUID

from django.core.exceptions import ValidationError

from accounts.audit import event
from accounts.models import AuditEvent, User

from ..models import Prompt, Tag, Video
from ..storage.bulk import write_in_turns
from ..vision.alarms.events import EVENTS_BY_LABEL_NAME
from .attributes import usual_spelling

PLAIN_FIELDS = ("split", "generator", "prompt")
LONGEST = {"tag": 50, "generator": 200, "text": 20_000}  # characters

# Any of PLAIN_FIELDS; an event's `label_name`, with True, False or None for unknown; "attributes" to merge in, where
# a blank removes; "tags" to replace them all; "add_tags"; "remove_tags"; and "from_prompt", the id of a prompt to
# inherit from.
Change = Mapping[str, Any]


def own_prompt(by: User, prompt_id: UUID) -> Prompt:
    if prompt := by.prompts.filter(pk=prompt_id).first():
        return prompt
    raise ValidationError("There is no such prompt among yours.")


def inherit(video: Video, prompt: Prompt) -> None:
    video.from_prompt, video.prompt, video.attributes = prompt, prompt.text, video.attributes | prompt.attributes


def tag_names(text: str) -> list[str]:
    return [name for part in text.replace(";", ",").split(",") if (name := part.strip())]


def frozen_videos(among: Iterable[UUID] | None = None) -> set[UUID]:
    """The videos that are clips of a study which has been opened."""
    videos = Video.objects.all() if among is None else Video.objects.filter(pk__in=among)
    return set(videos.filter(runs__clips__study__opened_at__isnull=False).values_list("pk", flat=True))


def problem_with(change: Change, video: Video, frozen: set[UUID]) -> str | None:
    split = change.get("split", video.split)
    if split not in ("", *Video.Split.values):
        return f"The split “{split}” is neither tuning nor test."
    if video.pk in frozen and (split == Video.Split.TUNING) != (video.split == Video.Split.TUNING):
        return "It is in a study that has been opened, so it cannot move into or out of the tuning set."
    attributes = change.get("attributes", {})
    texts = {
        "tag": [*change.get("tags", ()), *change.get("add_tags", ())],
        "generator": [change.get("generator", "")],
        "text": [change.get("prompt", ""), *attributes, *attributes.values()],
    }
    for kind, values in texts.items():
        if any(len(value) > LONGEST[kind] or "\x00" in value for value in values):
            return f"A {kind} is longer than {LONGEST[kind]:,} characters, or is not plain text."
    return None


def describe_videos(*, by: User, changes: Mapping[UUID, Change]) -> int:
    """Changes those of the videos that she can see, and returns their number. One unfit change refuses them all."""
    visible = Video.objects.visible_to(by).only("name", "split").in_bulk(changes)
    _check(visible, changes, frozen_videos(visible))
    wanted = {change["from_prompt"] for change in changes.values() if "from_prompt" in change}
    prompts = {prompt_id: own_prompt(by, prompt_id) for prompt_id in wanted}
    write_in_turns(list(visible), partial(_describe, by, changes, prompts))
    return len(visible)


def _check(videos: Mapping[UUID, Video], changes: Mapping[UUID, Change], frozen: set[UUID]) -> None:
    for video_id, video in videos.items():
        if problem := problem_with(changes[video_id], video, frozen):
            raise ValidationError(f"“{video.name}”: {problem}")


def _describe(by: User, changes: Mapping[UUID, Change], prompts: Mapping[UUID, Prompt], batch: Sequence[UUID]) -> None:
    videos = Video.objects.select_for_update().in_bulk(batch)
    _check(videos, changes, frozen_videos(batch))  # A study may have opened since the first check.
    tags: dict[UUID, set[str]] = defaultdict(set)
    for video_id, name in Tag.objects.filter(video__in=videos).values_list("video", "name"):
        tags[video_id].add(name)
    fields = ["attributes", "labels", "from_prompt_id", *PLAIN_FIELDS]
    alike: dict[str, tuple[dict[str, Any], list[UUID]]] = {}  # One statement serves all videos that change alike.
    for video_id, video in videos.items():
        change = changes[video_id]
        before = {field: getattr(video, field) for field in fields}
        _apply(change, video, prompts)
        new = {field: getattr(video, field) for field in fields if getattr(video, field) != before[field]}
        alike.setdefault(repr(new), (new, []))[1].append(video_id)
        kept = _folded(change.get("tags", tags[video_id])) | _folded(change.get("add_tags", ()))
        tags[video_id] = kept - _folded(change.get("remove_tags", ()))
    for new, video_ids in alike.values():
        Video.objects.filter(pk__in=video_ids).update(**new)
    Tag.objects.filter(video__in=videos).delete()
    Tag.objects.bulk_create(Tag(video_id=video_id, name=name) for video_id, names in tags.items() for name in names)
    AuditEvent.objects.bulk_create(
        event(by, "described video", video, ", ".join(changes[pk])) for pk, video in videos.items()
    )


def _apply(change: Change, video: Video, prompts: Mapping[UUID, Prompt]) -> None:
    merged = video.attributes | {key: usual_spelling(key, value) for key, value in change.get("attributes", {}).items()}
    video.attributes = {key: value for key, value in merged.items() if value}
    labels = video.labels | {event.key: change[name] for name, event in EVENTS_BY_LABEL_NAME.items() if name in change}
    video.labels = {key: label for key, label in labels.items() if label is not None}
    for field in change.keys() & PLAIN_FIELDS:
        setattr(video, field, change[field])
    if "from_prompt" in change:
        inherit(video, prompts[change["from_prompt"]])


def _folded(names: Iterable[str]) -> set[str]:
    return {normalize("NFC", name).lower() for name in names}
