"""Managing the scene detector's models, and downloading a run's visits and boxes."""

import json
from pathlib import Path
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.access import SignedInRequest, for_researchers
from accounts.audit import record

from ..models import Run, SceneModel, Video
from ..runs.scene_models import activate_model, delete_model, register_model
from ..vision.scene.care import write_intervals_csv
from ..vision.scene.cvat import write_cvat
from ..vision.scene.first_labels import stored_frames, write_first_labels

CONTENT_TYPES = {"csv": "text/csv", "xml": "application/xml"}


@for_researchers
def models_page(request: SignedInRequest) -> HttpResponse:
    """Lists the scene models. Its forms register, use, stop or delete one, which only an admin may."""
    if request.method != "POST":
        return render(request, "processing/scene_models.html", {"models": SceneModel.objects.all()})
    file: Any = request.FILES.get("file")
    model = SceneModel.objects.filter(pk__in=request.POST.getlist("model", [])).first()
    match request.POST.get("do"):
        case "register" if file:
            register_model(
                by=request.user, path=Path(file.temporary_file_path()), name=request.POST.get("name") or file.name
            )
        case "use":
            activate_model(by=request.user, model=model)
        case "stop":
            activate_model(by=request.user, model=None)
        case "delete" if model:
            delete_model(by=request.user, model=model)
        case _:
            raise ValidationError("Choose a model file.")
    return redirect("scene-models")


@for_researchers
def download(request: SignedInRequest, run_id: UUID, kind: str) -> HttpResponse:
    """Sends a run's staff visits as CSV, or its boxes as CVAT's XML. Raises Http404 if the run has neither."""
    runs = Run.objects.filter(video__in=Video.objects.visible_to(request.user)).exclude(scene="")
    run = get_object_or_404(runs, pk=run_id)
    if kind not in CONTENT_TYPES:
        raise Http404
    response: Any = HttpResponse(
        content_type=CONTENT_TYPES[kind], headers={"Content-Disposition": f'attachment; filename="scene.{kind}"'}
    )
    if kind == "csv":
        write_intervals_csv(run.result["scene"]["visits"], response)
    else:
        _write_boxes_for_cvat(run, response)
    record(request.user, "exported scene boxes", run.video, kind)
    return response


def _write_boxes_for_cvat(run: Run, response: Any) -> None:
    with run.scene.open("rb") as file:
        stored = json.load(file)
    # CVAT ignores the size in the file, and lays the boxes on the video's own pixels.
    stored_width, stored_height = stored["size"]
    size = (run.video.width or stored_width, run.video.height or stored_height)
    if run.result["scene"].get("source") == "tracker":
        frame_rate = run.video.frame_rate or stored["frame_count"] / run.result["duration"]
        write_first_labels(stored, response, "cvat-tracks", size=size, frame_rate=frame_rate)
    else:
        write_cvat(stored_frames(stored, size), response, size=size, frame_count=stored["frame_count"])
