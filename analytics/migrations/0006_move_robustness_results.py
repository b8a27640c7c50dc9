from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

EVENTS = ("collision", "agitation")  # in the order of a stored variant's thresholds


def move_robustness_results(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """From each finished job to its analysis."""
    database = editor.connection.alias
    analyses = apps.get_model("analytics", "RobustnessAnalysis").objects.using(database)
    for analysis in analyses.filter(job__status="done").select_related("job"):
        analysis.variants = [
            {
                "group": variant["group"],
                "name": variant["name"],
                "thresholds": dict(zip(EVENTS, variant["thresholds"], strict=True)),
                "verdicts": {event: variant[event] for event in EVENTS},
            }
            for variant in analysis.job.result["variants"]
        ]
        analysis.save(using=database, update_fields=["variants"])
        analysis.job.result = {}
        analysis.job.save(using=database, update_fields=["result"])


class Migration(migrations.Migration):
    dependencies = [("analytics", "0005_robustness_analyses")]

    operations = [migrations.RunPython(move_robustness_results)]
