from django.urls import path

from . import pages

urlpatterns = [
    path("studies/<uuid:study_id>/report/", pages.report_page, name="report"),
    path("studies/<uuid:study_id>/report.pdf", pages.download_pdf, name="report-pdf"),
]
