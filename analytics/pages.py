from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render

from accounts.access import SignedInRequest, for_researchers
from evaluation.pages.studies import managed_study

from .downloads.pdf import report_pdf
from .layout import lay_out
from .report import build_report


@for_researchers
def report_page(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    study = managed_study(request, study_id)
    return render(request, "analytics/report.html", {"study": study, "report": lay_out(build_report(study))})


@for_researchers
def download_pdf(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    pdf = report_pdf(lay_out(build_report(managed_study(request, study_id))))
    return HttpResponse(pdf, "application/pdf", headers={"Content-Disposition": 'attachment; filename="report.pdf"'})
