from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def copy_event_columns(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """One statement serves all the rows that have the same pair of values."""
    runs = apps.get_model("processing", "Run").objects.using(editor.connection.alias)
    for verdicts in list(runs.order_by().values("collision", "agitation").distinct()):
        runs.filter(**verdicts).update(verdicts=verdicts)
    videos = apps.get_model("processing", "Video").objects.using(editor.connection.alias)
    for columns in list(videos.order_by().values("collision_label", "agitation_label").distinct()):
        labels = {name.removesuffix("_label"): label for name, label in columns.items() if label is not None}
        videos.filter(**columns).update(labels=labels)


class Migration(migrations.Migration):
    dependencies = [("processing", "0007_events_as_data")]

    operations = [migrations.RunPython(copy_event_columns)]
