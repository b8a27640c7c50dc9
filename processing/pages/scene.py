import json
from pathlib import Path
from typing import Any
from uuid import UUID

import numpy as np
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.access import SignedInRequest, for_researchers
from accounts.audit import record

from ..models import Run, SceneModel, Video
from ..runs.scene_models import activate_model, delete_model, register_model
from ..vision.scene.boxes import SceneBox
from ..vision.scene.care import write_intervals_csv
from ..vision.scene.cvat import write_cvat
from ..vision.scene.labels import rescaled

CONTENT_TYPES = {"csv": "text/csv", "xml": "application/xml"}


@for_researchers
def models_page(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "processing/scene_models.html", {"models": SceneModel.objects.all()})
    file: Any = request.FILES.get("file")
    model = SceneModel.objects.filter(pk__in=request.POST.getlist("model")).first()
    match request.POST.get("do"):
        case "register" if file:
            register_model(
                by=request.user, path=Path(file.temporary_file_path()), name=request.POST.get("name") or file.name
            )
        case "use" | "stop" as do:
            activate_model(by=request.user, model=model if do == "use" else None)
        case "delete" if model:
            delete_model(by=request.user, model=model)
        case _:
            raise ValidationError("Choose a model file.")
    return redirect("scene-models")


@for_researchers
def download(request: SignedInRequest, run_id: UUID, kind: str) -> HttpResponse:
    run = get_object_or_404(
        Run.objects.filter(video__in=Video.objects.visible_to(request.user)).exclude(scene=""), pk=run_id
    )
    if kind not in CONTENT_TYPES:
        raise Http404
    response: Any = HttpResponse(
        content_type=CONTENT_TYPES[kind], headers={"Content-Disposition": f'attachment; filename="scene.{kind}"'}
    )
    if kind == "csv":
        write_intervals_csv(run.result["scene"]["visits"], response)
    else:
        with run.scene.open("rb") as file:
            stored = json.load(file)
        frames = {
            sample["frame"]: [SceneBox(box["label"], box["score"], np.array(box["corners"])) for box in sample["boxes"]]
            for sample in stored["samples"]
        }
        # CVAT ignores the size in the file, and lays the boxes on the video's own pixels.
        size = run.video.width or stored["size"][0], run.video.height or stored["size"][1]
        write_cvat(rescaled(frames, stored["size"], size), response, size=size, frame_count=stored["frame_count"])
    record(request.user, "exported scene boxes", run.video, kind)
    return response
