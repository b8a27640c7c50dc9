"""Editing what is known about one video, or about a selection."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers
from accounts.edit_form import EditForm, refusals_shown_in

from ..library.attributes import NOT_GIVEN, TABLE_1, title_of
from ..library.describing import describe_videos, tag_names
from ..models import Video
from ..vision.alarms.events import EVENTS_BY_LABEL_NAME
from .library import visible_video
from .selection import selected_videos

KEEP = "keep"
LABELS = {"True": True, "False": False, "": None}


class DetailsForm(EditForm):
    """For one video it starts from her values; for several, from "leave as it is". Only what was changed is saved."""

    def __init__(self, request: SignedInRequest, video: Video | None) -> None:
        super().__init__(request.POST if "save" in request.POST else None)
        held = video.attributes if video else {}
        choices = {
            name: [(value, value) for value in dict.fromkeys([*usual, held.get(name)]) if value]
            for name, usual in TABLE_1.items()
        }
        choices["split"] = list(Video.Split.choices)
        stored = held | {"split": video and video.split}
        for name, event in EVENTS_BY_LABEL_NAME.items():
            choices[name] = [("True", "Yes"), ("False", "No")]
            stored[name] = video and video.labels.get(event.key)
        for name, options in choices.items():
            value = stored.get(name) if video else KEEP
            self.fields[name] = forms.ChoiceField(
                label=title_of(name),
                choices=[*([] if video else [(KEEP, "Leave as it is")]), ("", NOT_GIVEN), *options],
                initial="" if value is None else str(value),
                required=False,
            )
        self.fields["generator"] = forms.CharField(required=False, initial=video and video.generator)
        for name in ["tags"] if video else ["add_tags", "remove_tags"]:
            tags = video and ", ".join(map(str, video.tags.all()))
            self.fields[name] = forms.CharField(required=False, initial=tags, help_text="Separated by commas.")
        self.fields["from_prompt"] = forms.ModelChoiceField(
            request.user.prompts.defer("text"),
            label="Made from my prompt",
            help_text="It inherits that prompt's text and attributes.",
            initial=video and video.from_prompt_id,
            required=False,
        )
        self.fields["prompt"] = forms.CharField(
            widget=forms.Textarea({"rows": 4}), required=False, initial=video and video.prompt
        )

    def change(self) -> dict[str, Any]:
        change: dict[str, Any] = {}
        for name, value in self.changes.items():
            if name in TABLE_1:
                change.setdefault("attributes", {})[name] = value
            elif name == "from_prompt":
                change |= {name: value.pk} if value else {}
            elif name in EVENTS_BY_LABEL_NAME:
                change[name] = LABELS[value]
            elif name.endswith("tags"):
                change[name] = tag_names(value)
            else:
                change[name] = value
        return change


@for_researchers
def edit_video(request: SignedInRequest, video_id: UUID) -> HttpResponse:
    video = visible_video(request, video_id)
    form = DetailsForm(request, video)
    if form.is_valid():
        with refusals_shown_in(form):
            describe_videos(by=request.user, changes={video.pk: form.change()})
            return redirect("video", video.pk)
    return render(request, "processing/details.html", {"form": form, "subject": video.name})


@require_POST
@for_researchers
def edit_selection(request: SignedInRequest) -> HttpResponse:
    videos, form = selected_videos(request), DetailsForm(request, None)
    subject = f"{len(videos)} video{pluralize(videos)}"
    if form.is_valid():
        with refusals_shown_in(form):
            describe_videos(by=request.user, changes=dict.fromkeys(videos, form.change()))
            messages.success(request, f"Updated {subject}.")
            return redirect("library")
    return render(request, "processing/details.html", {"form": form, "subject": subject, "videos": videos})
