"""A report as a file. Each export is logged."""

from dataclasses import replace
from datetime import datetime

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
    """The report as a download of one of the kinds in CONTENT_TYPES. Raises Http404 for another kind.

    Without `identifying` it has no free text, no rater's demographics, and no counts of very few raters'.
    """
    if kind not in CONTENT_TYPES:
        raise Http404
    if not identifying:
        report = replace(report, results=without_small_groups(report.results))
    document = lay_out(report, with_free_text=identifying)
    if kind == "zip":
        content = report_bundle(report, document, identifying=identifying)
    elif kind == "pdf":
        content = report_pdf(document)
    else:
        content = report_workbook(document)
    record(by, "exported report", study, f"{kind}, with free text and demographics" if identifying else kind)
    day = datetime.fromisoformat(report.results.made_at).date()
    name = f"{slugify(study.name, allow_unicode=True) or 'report'}-{day}.{kind}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, CONTENT_TYPES[kind], headers=headers)
