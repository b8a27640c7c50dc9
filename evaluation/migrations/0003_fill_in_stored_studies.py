from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_steps_that_would_not_play(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    steps = apps.get_model("evaluation", "Step").objects.using(editor.connection.alias)
    steps.filter(answers__question="will_not_play", answers__value__isnull=False).update(would_not_play=True)


def move_drafts_to_latest_runs(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    clips = apps.get_model("evaluation", "Clip").objects.using(editor.connection.alias)
    drafted = clips.filter(study__status="draft", run__video__latest_run__isnull=False)
    for clip_id, run_id, latest_run_id in list(drafted.values_list("pk", "run", "run__video__latest_run")):
        if run_id != latest_run_id:
            clips.filter(pk=clip_id).update(run=latest_run_id)


def mark_demo_videos(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """By their study or, where that was deleted, by the generator that the demo gave them."""
    videos = apps.get_model("processing", "Video").objects.using(editor.connection.alias)
    videos.filter(runs__clips__study__is_demo=True).update(is_demo=True)
    videos.filter(generator="AURA's drawn ward").update(is_demo=True)


class Migration(migrations.Migration):
    dependencies = [("evaluation", "0002_labelling_and_playback"), ("processing", "0003_demo_videos")]
    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (mark_steps_that_would_not_play, move_drafts_to_latest_runs, mark_demo_videos)
    ]
