from django.apps import AppConfig
from django.db.models.signals import post_save


class EvaluationConfig(AppConfig):
    name = "evaluation"

    def ready(self) -> None:
        from processing.jobs.runner import HANDLERS
        from processing.models import Run

        from .design.clips import follow_new_run

        post_save.connect(follow_new_run, sender=Run)  # a signal, because `processing` may not import this app
        HANDLERS["demo"] = "evaluation.demo.building.build_demo"
