from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        from evaluation.raters.participation import rater_erased
        from processing.jobs.runner import HANDLERS

        from .results.anonymity import erase_from_saved_reports

        rater_erased.connect(erase_from_saved_reports)
        HANDLERS["sweep"] = "analytics.robustness.job.run_sweep"
