import json

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def erase_withdrawn_rows(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """A rater whose answers were erased still had her own row in the reports that were saved before."""
    database = editor.connection.alias
    participants = apps.get_model("evaluation", "Participant").objects.using(database)
    reports = apps.get_model("analytics", "SavedReport").objects.using(database)
    for rater in participants.filter(withdrawn_at__isnull=False, study__on_withdrawal="erase"):
        for saved in reports.filter(study=rater.study_id):
            figures = json.loads(saved.figures)
            others = [row for row in figures["raters"] if row["rater"] != f"R{rater.number:02}"]
            if others == figures["raters"]:
                continue
            figures["raters"] = others
            for kind in ("choices", "likert"):  # Demographics of fewer than five raters tell too much about her.
                figures[kind] = [item for item in figures[kind] if item["part"] != "about" or item["n"] >= 5]
            reports.filter(pk=saved.pk).update(figures=json.dumps(figures))


class Migration(migrations.Migration):
    dependencies = [("analytics", "0003_delete_labelling")]
    operations = [migrations.RunPython(erase_withdrawn_rows, migrations.RunPython.noop)]
