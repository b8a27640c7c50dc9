from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render

from accounts.access import SignedInRequest, for_admins
from evaluation.pages.studies import study_list
from processing.models import VERSION, Job

from .health import checks


def home(request: SignedInRequest) -> HttpResponseBase:
    if not request.user.is_researcher and (
        participant := request.user.participations.filter(withdrawn_at=None).first()
    ):
        return redirect("rate", participant.study_id)
    return study_list(request)


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    """503 when nurses cannot work; with `?strict`, when anything is wrong. Details are for the status page."""
    found = checks()
    is_up, is_well = all(check.is_ok for check in found if check.is_vital), all(check.is_ok for check in found)
    body = {"status": "ok" if is_well else "degraded" if is_up else "down"} | {
        check.name: check.is_ok for check in found
    }
    return JsonResponse(body, status=200 if (is_well if "strict" in request.GET else is_up) else 503)


@for_admins
def status_page(request: SignedInRequest) -> HttpResponse:
    failed = Job.objects.filter(status=Job.Status.FAILED).select_related("video").order_by("-finished_at")[:20]
    return render(request, "status.html", {"checks": checks(), "failed": failed, "version": VERSION})
