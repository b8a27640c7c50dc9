"""Connects this app to those below it, which may not import it."""

from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    """Registers its kind of job, and listens for raters who are erased."""

    name = "analytics"

    def ready(self) -> None:
        from evaluation.raters.participation import rater_erased
        from processing.jobs.kinds import register_job_kind

        from .results.anonymity import erase_from_saved_reports
        from .robustness.requesting import RobustnessJob

        rater_erased.connect(erase_from_saved_reports)
        register_job_kind(RobustnessJob)
