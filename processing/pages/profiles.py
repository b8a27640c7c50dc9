"""The list of profiles, and the editor that previews one on a run's landmarks. It saves through the API."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers

from ..models import Run, Video
from ..runs import profiles
from ..vision.alarms.profiles import PROFILE_CLASSES, ZONE_PRESETS, parse_profile

PREVIEW_CHOICES = 100  # The editor offers the videos of this many of the newest runs.
SHARED_PARAMETER = "min_observed"  # Every method has it.


@for_researchers
def profile_list(request: SignedInRequest) -> HttpResponse:
    """Shows the built-in profiles and those that the user has saved."""
    return render(request, "processing/profiles.html", {"profiles": profiles.profiles_of(request.user)})


@for_researchers
def profile_editor(request: SignedInRequest, key: str) -> HttpResponse:
    """Shows a profile's parameters, with a choice of runs on which to try them. Raises Http404 for an unknown key.

    If the query names a run, that one is previewed first, and a built-in profile starts from its values.
    """
    try:
        profile = profiles.find_profile(request.user, key)
    except ValidationError as error:
        raise Http404 from error
    method = profile.values["method"]
    runs = Run.objects.filter(video__in=Video.objects.visible_to(request.user), profile_values__method=method)
    asked_for = runs.filter(pk__in=request.GET.getlist("run", [])).first()
    shown = asked_for.profile if asked_for and not profile.saved else parse_profile(profile.values)
    values = shown.model_dump(mode="json")  # Stored values lack the parameters that were added since.
    context = {
        "profile": profile,
        "events": shown.possible_events(),
        "switched_off": shown.switched_off,
        "parameters": _parameters(method, values),
        "start": {
            "method": method,
            "zones": values.get("zones"),
            "presets": {name: zone.model_dump() for name, zone in ZONE_PRESETS.items()},
        },
        "runs": _runs_to_preview(runs, asked_for),
    }
    return render(request, "processing/profile_editor.html", context)


def _parameters(method: str, values: dict[str, Any]) -> list[dict[str, Any]]:
    """The JSON schema of each of the method's plain parameters, with that parameter's `name` and `value`."""
    schema = PROFILE_CLASSES[method].model_json_schema()["properties"]
    names = [name for name in schema if name not in ("method", "zones", "switched_off")]
    names.sort(key=lambda name: name == SHARED_PARAMETER)  # It goes last, so that the thresholds come first.
    return [schema[name] | {"name": name, "value": values[name]} for name in names]


def _runs_to_preview(runs: QuerySet[Run], asked_for: Run | None) -> list[Run]:
    """One run of each video: the one that was asked for, and then each other video's newest, by the video's name."""
    newest_first = runs.select_related("video").defer("result")[:PREVIEW_CHOICES]
    by_video = {run.video_id: run for run in reversed(newest_first)}  # A newer run replaces an older one.
    if asked_for:
        by_video[asked_for.video_id] = asked_for
    return sorted(by_video.values(), key=lambda run: (run != asked_for, run.video.name))


@require_POST
@for_researchers
def delete_profile(request: SignedInRequest, key: UUID) -> HttpResponse:
    """Deletes one version of a saved profile. Raises Http404 if it is not the user's to delete."""
    profile = get_object_or_404(profiles.saved_profiles(request.user), pk=key)
    profiles.delete_profile(by=request.user, profile=profile)
    messages.success(request, f"Deleted “{profile}”. Runs that were made with it stay.")
    return redirect("profiles")
