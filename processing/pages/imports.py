from pathlib import Path
from uuid import UUID

from django.contrib import messages
from django.core import signing
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers

from ..formats import tables
from ..library.attributes import TABLE_1
from ..library.data_set import import_folder_or_zip, import_members
from ..library.describing import describe_videos
from ..library.table_import import Names, plan_import
from ..models import Video
from ..vision.alarms.events import EVENTS_BY_LABEL_NAME

SALT = "table-import"
ROWS_SHOWN = 300
COLUMNS = {"attributes": TABLE_1, "label_names": list(EVENTS_BY_LABEL_NAME)}  # for the page's list of them


@for_researchers
def import_page(request: SignedInRequest) -> HttpResponse:
    return render(request, "processing/import.html", COLUMNS)


@require_POST
@for_researchers
def import_table(request: SignedInRequest) -> HttpResponse:
    """The preview carries its changes back, signed, so that what is applied is what she saw."""
    if file := request.FILES.get("file"):
        videos = Video.objects.visible_to(request.user).only("name", "split")
        rows = plan_import(file.read(tables.MAX_BYTES + 1), Names((video.name, video) for video in videos))
        plan = {str(row.video.pk): row.change for row in rows if row.video and not row.problem}
        context = {
            "rows": sorted(rows, key=lambda row: not row.problem)[:ROWS_SHOWN],
            "total": len(rows),
            "good": len(plan),
            "bad": len(rows) - len(plan),
            "plan": signing.dumps(plan, salt=SALT, compress=True),
        }
        return render(request, "processing/import_preview.html", context)
    try:
        plan = signing.loads(request.POST.get("plan", ""), salt=SALT)
    except signing.BadSignature as error:
        raise ValidationError("Choose a CSV or XLSX file.") from error
    count = describe_videos(by=request.user, changes={UUID(video): change for video, change in plan.items()})
    messages.success(request, f"Imported {count} rows.")
    return redirect("library")


@require_POST
@for_researchers
def import_data_set(request: SignedInRequest) -> HttpResponse:
    if archive := request.FILES.get("zip"):
        imported = import_folder_or_zip(by=request.user, path=Path(archive.temporary_file_path()))  # type: ignore[attr-defined]
    else:
        members = [(str(file.name), file.open) for file in request.FILES.getlist("folder")]
        imported = import_members(by=request.user, members=members)
    return render(request, "processing/import.html", {**COLUMNS, "imported": imported})
