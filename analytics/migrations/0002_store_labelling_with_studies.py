from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def store_labelling(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Each study keeps its figures: with the labelling that was chosen, or else with the one that 0.1.0 worked out."""
    database = editor.connection.alias
    studies = apps.get_model("evaluation", "Study").objects.using(database)
    answers = apps.get_model("evaluation", "Answer").objects.using(database)
    for study in studies.filter(participants__consented_at__isnull=False).distinct():
        has_labels = study.clips.exclude(run__video__collision_label=None, run__video__agitation_label=None).exists()
        is_rated = answers.filter(step__participant__study=study).exists()
        consented = study.participants.filter(consented_at__isnull=False, withdrawn_at=None).count()
        studies.filter(pk=study.pk).update(
            label_source="imported" if has_labels and not is_rated else "raters",
            quorum=max(1, min(3, study.raters_per_clip or consented)),
        )
    for chosen in apps.get_model("analytics", "Labelling").objects.using(database):
        studies.filter(pk=chosen.study_id).update(label_source=chosen.source, quorum=chosen.quorum)


class Migration(migrations.Migration):
    dependencies = [("analytics", "0001_initial"), ("evaluation", "0002_labelling_and_playback")]
    run_before = [("processing", "0009_drop_event_columns")]  # It reads those columns.

    operations = [migrations.RunPython(store_labelling, migrations.RunPython.noop)]
