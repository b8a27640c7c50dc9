"""The pages that belong to no one app: the home page, the health check and the status page."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render

from accounts.access import SignedInRequest, for_admins
from evaluation.pages.studies import study_list
from processing.models import VERSION, Job
from processing.vision.room import weights

from .health import checks


def home(request: SignedInRequest) -> HttpResponseBase:
    """Sends a rater who takes part in a study to its rating pages, and shows anyone else the list of studies."""
    if not request.user.is_researcher:
        participant = request.user.participations.filter(withdrawn_at=None).first()
        if participant:
            return redirect("rate", participant.study_id)
    return study_list(request)


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    """Says which checks pass. It answers 503 when nurses cannot work; with `?strict`, when anything is wrong.

    Anyone may ask, so the details are left to the status page.
    """
    found = checks()
    is_well = all(check.is_ok for check in found)
    is_up = all(check.is_ok for check in found if check.is_vital)
    if is_well:
        status = "ok"
    elif is_up:
        status = "degraded"
    else:
        status = "down"
    body = {"status": status} | {check.name: check.is_ok for check in found}
    passes = is_well if "strict" in request.GET else is_up
    return JsonResponse(body, status=200 if passes else 503)


@for_admins
def status_page(request: SignedInRequest) -> HttpResponse:
    """Shows admins each check with its details, the detector's weights, and the latest jobs that failed."""
    failed = Job.objects.filter(status=Job.Status.FAILED).select_related("video").order_by("-finished_at")[:20]
    context = {"checks": checks(), "failed": failed, "version": VERSION, "detector": _detector()}
    return render(request, "status.html", context)


def _detector() -> dict[str, object]:
    """The state of the weights. It is no check of /healthz, since a site on a closed network may do without them."""
    file = weights.weights_file()
    why_missing = "" if file else weights.why_missing()
    return {"name": weights.REPOSITORY, "file": file, "why_missing": why_missing, "address": weights.ADDRESS}
