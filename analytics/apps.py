from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        from evaluation.participation import rater_erased
        from processing.jobs.runner import HANDLERS

        from .anonymity import erase_from_saved_reports

        rater_erased.connect(erase_from_saved_reports)
        HANDLERS["sweep"] = "analytics.sweeping.run_sweep"
