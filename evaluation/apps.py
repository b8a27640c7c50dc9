from django.apps import AppConfig


class EvaluationConfig(AppConfig):
    name = "evaluation"

    def ready(self) -> None:
        from processing.jobs.runner import HANDLERS

        HANDLERS["demo"] = "evaluation.demo.building.build_demo"
