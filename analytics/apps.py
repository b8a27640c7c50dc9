from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        from processing.jobs.runner import HANDLERS

        HANDLERS["sweep"] = "analytics.sweeping.run_sweep"
