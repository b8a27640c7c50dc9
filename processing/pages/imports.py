"""Importing a table of details, and the published data set."""

from pathlib import Path
from uuid import UUID

from django.contrib import messages
from django.core import signing
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers

from ..formats import tables
from ..library.attributes import TABLE_1
from ..library.data_set import import_folder_or_zip, import_members
from ..library.describing import describe_videos
from ..library.table_import import VideoFinder, changes_in, plan_import
from ..models import Video
from ..vision.alarms.events import EVENTS_BY_LABEL_NAME

SALT = "table-import"
ROWS_SHOWN = 300
COLUMNS = {"attributes": TABLE_1, "label_names": list(EVENTS_BY_LABEL_NAME)}  # for the page's list of them


@for_researchers
def import_page(request: SignedInRequest) -> HttpResponse:
    """Shows the forms for both imports."""
    return render(request, "processing/import.html", COLUMNS)


@require_POST
@for_researchers
def import_table(request: SignedInRequest) -> HttpResponse:
    """Previews the changes that an uploaded table asks for, or applies a preview that comes back.

    The preview carries its changes, signed, so that what is applied is what the researcher saw.
    """
    if file := request.FILES.get("file"):
        return _preview_table(request, file)
    return _apply_preview(request)


def _preview_table(request: SignedInRequest, file: UploadedFile) -> HttpResponse:
    videos = Video.objects.visible_to(request.user).only("name", "split")
    rows = plan_import(file.read(tables.MAX_BYTES + 1), VideoFinder((video.name, video) for video in videos))
    plan = {str(video_id): change for video_id, change in changes_in(rows).items()}
    problems_first = sorted(rows, key=lambda row: not row.problem)
    context = {
        "rows": problems_first[:ROWS_SHOWN],
        "total": len(rows),
        "good": len(plan),
        "bad": len(rows) - len(plan),
        "plan": signing.dumps(plan, salt=SALT, compress=True),
    }
    return render(request, "processing/import_preview.html", context)


def _apply_preview(request: SignedInRequest) -> HttpResponse:
    try:
        plan = signing.loads(request.POST.get("plan", ""), salt=SALT)
    except signing.BadSignature as error:
        raise ValidationError("Choose a CSV or XLSX file.") from error
    count = describe_videos(by=request.user, changes={UUID(video_id): change for video_id, change in plan.items()})
    messages.success(request, f"Imported {count} rows.")
    return redirect("library")


@require_POST
@for_researchers
def import_data_set(request: SignedInRequest) -> HttpResponse:
    """Imports the published data set from an uploaded zip or folder, and shows what that did."""
    if archive := request.FILES.get("zip"):
        imported = import_folder_or_zip(by=request.user, path=Path(archive.temporary_file_path()))  # type: ignore[attr-defined]
    else:
        members = [(str(file.name), file.open) for file in request.FILES.getlist("folder")]
        imported = import_members(by=request.user, members=members)
    return render(request, "processing/import.html", {**COLUMNS, "imported": imported})
