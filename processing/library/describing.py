"""Changing what is known about videos. The edit pages, the API and both imports all come through here."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any
from unicodedata import normalize
from uuid import UUID

from django.core.exceptions import ValidationError

from accounts.audit import unsaved_event
from accounts.models import AuditEvent, User

from ..models import Prompt, Tag, Video
from ..storage.bulk import write_in_turns
from ..vision.alarms.events import EVENTS_BY_LABEL_NAME
from .attributes import usual_spelling

PLAIN_FIELDS = ("split", "generator", "prompt")  # A change gives their new values as they are.
DESCRIBED_FIELDS = ("attributes", "labels", "from_prompt_id", *PLAIN_FIELDS)  # all of Video that a change can alter
LONGEST = {"tag": 50, "generator": 200, "text": 20_000}  # characters

# What to change about one video. It may have any of these keys:
#   each of PLAIN_FIELDS      its new value
#   an event's `label_name`   True, False, or None for unknown
#   "attributes"              values to merge in, where a blank removes one
#   "tags"                    names that replace all of its tags
#   "add_tags", "remove_tags" names
#   "from_prompt"             the id of a prompt to inherit from
Change = Mapping[str, Any]


def own_prompt(by: User, prompt_id: UUID) -> Prompt:
    """The researcher's prompt with this id. Raises ValidationError if it is no one's or someone else's."""
    if prompt := by.prompts.filter(pk=prompt_id).first():
        return prompt
    raise ValidationError("There is no such prompt among yours.")


def inherit(video: Video, prompt: Prompt) -> None:
    """Gives the video the text and the attributes of the prompt that it was made from, without saving it."""
    video.from_prompt = prompt
    video.prompt = prompt.text
    video.attributes = video.attributes | prompt.attributes


def tag_names(text: str) -> list[str]:
    """The tags in a text that separates them by commas or semicolons."""
    names = (part.strip() for part in text.replace(";", ",").split(","))
    return [name for name in names if name]


def frozen_videos(among: Iterable[UUID] | None = None) -> set[UUID]:
    """The ids of the videos that are clips of a study which has been opened, out of `among` or out of all."""
    videos = Video.objects.all() if among is None else Video.objects.filter(pk__in=among)
    return set(videos.filter(runs__clips__study__opened_at__isnull=False).values_list("pk", flat=True))


def problem_with(change: Change, video: Video, frozen: set[UUID]) -> str | None:
    """Why the change cannot be made to the video, or None if it can. `frozen` is from `frozen_videos`."""
    return _problem_with_split(change, video, frozen) or _problem_with_texts(change)


def _problem_with_split(change: Change, video: Video, frozen: set[UUID]) -> str | None:
    split = change.get("split", video.split)
    if split not in ("", *Video.Split.values):
        return f"The split “{split}” is neither tuning nor test."
    was_tuning = video.split == Video.Split.TUNING
    will_be_tuning = split == Video.Split.TUNING
    if video.pk in frozen and will_be_tuning != was_tuning:
        return "It is in a study that has been opened, so it cannot move into or out of the tuning set."
    return None


def _problem_with_texts(change: Change) -> str | None:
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
    """Makes each change to the video with that id, if the user can see it, and returns the number of those videos.

    One unfit change refuses them all, with a ValidationError that names its video.
    """
    visible = Video.objects.visible_to(by).only("name", "split").in_bulk(changes)
    _check(visible, changes, frozen_videos(visible))
    wanted = {change["from_prompt"] for change in changes.values() if "from_prompt" in change}
    prompts = {prompt_id: own_prompt(by, prompt_id) for prompt_id in wanted}
    write_in_turns(list(visible), partial(_describe_batch, by, changes, prompts))
    return len(visible)


def _check(videos: Mapping[UUID, Video], changes: Mapping[UUID, Change], frozen: set[UUID]) -> None:
    for video_id, video in videos.items():
        if problem := problem_with(changes[video_id], video, frozen):
            raise ValidationError(f"“{video.name}”: {problem}")


def _describe_batch(
    by: User, changes: Mapping[UUID, Change], prompts: Mapping[UUID, Prompt], batch: Sequence[UUID]
) -> None:
    """Locks the videos, checks their changes again, and writes them with a line each in the audit log."""
    videos = Video.objects.select_for_update().in_bulk(batch)
    _check(videos, changes, frozen_videos(batch))  # A study may have opened since the first check.
    tags = _tags_of(videos)
    _update_fields(videos, changes, prompts)
    _replace_tags({video_id: _tags_after(changes[video_id], tags[video_id]) for video_id in videos})
    AuditEvent.objects.bulk_create(
        unsaved_event(by, "described video", video, ", ".join(changes[video_id])) for video_id, video in videos.items()
    )


def _update_fields(
    videos: Mapping[UUID, Video], changes: Mapping[UUID, Change], prompts: Mapping[UUID, Prompt]
) -> None:
    """Writes the fields that change. One statement serves all the videos that get the same new values."""
    new_values: dict[str, dict[str, Any]] = {}  # by their repr, since a dict can be no key
    video_ids: dict[str, list[UUID]] = defaultdict(list)
    for video_id, video in videos.items():
        before = _described_values(video)
        _apply(changes[video_id], video, prompts)
        new = {field: value for field, value in _described_values(video).items() if value != before[field]}
        key = repr(new)
        new_values[key] = new
        video_ids[key].append(video_id)
    for key, new in new_values.items():
        Video.objects.filter(pk__in=video_ids[key]).update(**new)


def _described_values(video: Video) -> dict[str, Any]:
    return {field: getattr(video, field) for field in DESCRIBED_FIELDS}


def _apply(change: Change, video: Video, prompts: Mapping[UUID, Prompt]) -> None:
    """Makes the change to the video's fields, without saving it."""
    video.attributes = _attributes_after(change, video.attributes)
    video.labels = _labels_after(change, video.labels)
    for field in change.keys() & PLAIN_FIELDS:
        setattr(video, field, change[field])
    if "from_prompt" in change:
        inherit(video, prompts[change["from_prompt"]])


def _attributes_after(change: Change, attributes: dict[str, str]) -> dict[str, str]:
    given = {key: usual_spelling(key, value) for key, value in change.get("attributes", {}).items()}
    return {key: value for key, value in (attributes | given).items() if value}


def _labels_after(change: Change, labels: dict[str, bool]) -> dict[str, bool]:
    given = {event.key: change[name] for name, event in EVENTS_BY_LABEL_NAME.items() if name in change}
    return {key: label for key, label in (labels | given).items() if label is not None}


def _tags_of(video_ids: Iterable[UUID]) -> dict[UUID, set[str]]:
    tags: dict[UUID, set[str]] = defaultdict(set)
    for video_id, name in Tag.objects.filter(video__in=video_ids).values_list("video", "name"):
        tags[video_id].add(name)
    return tags


def _tags_after(change: Change, tags: set[str]) -> set[str]:
    kept = _folded(change.get("tags", tags))
    added = _folded(change.get("add_tags", ()))
    removed = _folded(change.get("remove_tags", ()))
    return (kept | added) - removed


def _replace_tags(tags: Mapping[UUID, set[str]]) -> None:
    Tag.objects.filter(video__in=tags).delete()
    Tag.objects.bulk_create(Tag(video_id=video_id, name=name) for video_id, names in tags.items() for name in names)


def _folded(names: Iterable[str]) -> set[str]:
    """The names as tags are stored: in lower case, and with accents composed."""
    return {normalize("NFC", name).lower() for name in names}
