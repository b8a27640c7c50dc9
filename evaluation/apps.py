"""The Django app's configuration."""

from django.apps import AppConfig
from django.db.models.signals import post_save


class EvaluationConfig(AppConfig):
    """Hooks this app into `processing`: drafts follow new runs, and workers can build the demo."""

    name = "evaluation"

    def ready(self) -> None:
        """Connects the signal and registers the job kind."""
        from processing.jobs.kinds import register_job_kind
        from processing.models import Run

        from .demo.request import DemoJob
        from .design.clips import follow_new_run

        post_save.connect(follow_new_run, sender=Run)  # a signal, because `processing` may not import this app
        register_job_kind(DemoJob)
