import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_borrowed_clips(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Those of a video that an earlier study has too, in a study with neither its owner nor an admin on the team."""
    alias = editor.connection.alias
    clips = apps.get_model("evaluation", "Clip").objects.using(alias)
    in_earlier_studies: set[object] = set()
    for study in apps.get_model("evaluation", "Study").objects.using(alias).order_by("created_at"):
        team = dict(study.researchers.using(alias).values_list("pk", "role"))
        rows = list(clips.filter(study=study).values_list("pk", "run__video", "run__video__owner"))
        for clip, video, owner in rows:
            if team and "admin" not in team.values() and owner not in team and video in in_earlier_studies:
                clips.filter(pk=clip).update(is_borrowed=True)
        in_earlier_studies.update(video for _, video, _ in rows)


class Migration(migrations.Migration):
    dependencies = [
        ("evaluation", "0003_fill_in_stored_studies"),
        ("processing", "0006_deleted_profiles"),
    ]

    operations = [
        migrations.AddField(
            model_name="clip",
            name="is_borrowed",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="study",
            name="practice_run",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="practice_in",
                to="processing.run",
            ),
        ),
        migrations.RunPython(mark_borrowed_clips, migrations.RunPython.noop),
    ]
