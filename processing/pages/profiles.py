from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers

from ..models import Run, Video
from ..runs import profiles
from ..vision.alarms.profiles import PROFILE_CLASSES, ZONE_PRESETS

PREVIEW_CHOICES = 100


@for_researchers
def profile_list(request: SignedInRequest) -> HttpResponse:
    return render(request, "processing/profiles.html", {"profiles": profiles.profiles_of(request.user)})


@for_researchers
def profile_editor(request: SignedInRequest, key: str) -> HttpResponse:
    try:
        profile = profiles.find_profile(request.user, key)
    except ValidationError as error:
        raise Http404 from error
    method = profile.values["method"]
    runs = Run.objects.filter(video__in=Video.objects.visible_to(request.user), profile_values__method=method)
    asked_for = runs.filter(pk__in=request.GET.getlist("run")).first()
    newest_first = runs.select_related("video").defer("result")[:PREVIEW_CHOICES]
    previews = {run.video_id: run for run in [*reversed(newest_first), *filter(None, [asked_for])]}
    values = asked_for.profile_values if asked_for and not profile.saved else profile.values
    schema = PROFILE_CLASSES[method].model_json_schema()["properties"]
    # The shared parameter goes last, so that the thresholds come first.
    names = sorted(
        schema.keys() - {"method", "zones"}, key=lambda name: (name == "min_observed", list(schema).index(name))
    )
    context = {
        "profile": profile,
        "parameters": [schema[name] | {"name": name, "value": values[name]} for name in names],
        "start": {
            "method": method,
            "zones": values.get("zones"),
            "presets": {name: zone.model_dump() for name, zone in ZONE_PRESETS.items()},
        },
        "runs": sorted(previews.values(), key=lambda run: (run != asked_for, run.video.name)),
    }
    return render(request, "processing/profile_editor.html", context)


@require_POST
@for_researchers
def delete_profile(request: SignedInRequest, key: UUID) -> HttpResponse:
    profile = get_object_or_404(profiles.saved_profiles(request.user), pk=key)
    profiles.delete_profile(by=request.user, profile=profile)
    messages.success(request, f"Deleted “{profile}”. Runs that were made with it stay.")
    return redirect("profiles")
