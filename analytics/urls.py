"""The addresses of the report's pages and of the statistics tools."""

from django.urls import include, path

from .pages import clips, report, tools

of_a_report = [
    path("", report.report_page, name="report"),
    path("download/", report.download, name="report-download"),
    path("save/", report.save, name="report-save"),
    path("robustness/", report.robustness_page, name="robustness"),
    path("clips/", clips.cell_page, name="report-cell"),
    path("adjudication/", clips.adjudication_page, name="adjudication"),
]
urlpatterns = [
    path("studies/<uuid:study_id>/report/", include(of_a_report)),
    path("tools/agreement/", tools.agreement_page, name="agreement"),
    path("tools/planner/", tools.planner_page, name="planner"),
]
