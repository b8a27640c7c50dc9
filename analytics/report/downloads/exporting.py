"""A report as a file. Each export is logged."""

from dataclasses import replace

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from accounts.audit import record
from accounts.models import User
from analytics.results.anonymity import without_small_groups
from analytics.results.study import Report
from evaluation.models import Study

from ..document import lay_out
from .bundle import report_bundle
from .pdf import report_pdf
from .workbook import report_workbook

CONTENT_TYPES = {
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}


def export(*, by: User, study: Study, report: Report, kind: str, identifying: bool) -> HttpResponse:
    if kind not in CONTENT_TYPES:
        raise Http404
    if not identifying:
        report = replace(report, figures=without_small_groups(report.figures))
    document = lay_out(report, with_free_text=identifying)
    if kind == "zip":
        content = report_bundle(report, document, identifying=identifying)
    else:
        content = report_pdf(document) if kind == "pdf" else report_workbook(document)
    record(by, "exported report", study, kind + ", with free text and demographics" * identifying)
    name = f"{slugify(study.name, allow_unicode=True) or 'report'}-{report.figures['made_at'][:10]}.{kind}"
    return HttpResponse(
        content, CONTENT_TYPES[kind], headers={"Content-Disposition": content_disposition_header(True, name)}
    )
