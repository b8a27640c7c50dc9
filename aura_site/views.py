from django.contrib.auth.decorators import login_not_required
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect

from accounts.access import SignedInRequest
from evaluation.pages.studies import study_list


def home(request: SignedInRequest) -> HttpResponseBase:
    if not request.user.is_researcher and (
        participant := request.user.participations.filter(withdrawn_at=None).first()
    ):
        return redirect("rate", participant.study_id)
    return study_list(request)


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return JsonResponse({"status": "ok"})
