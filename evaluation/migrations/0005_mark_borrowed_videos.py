from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_borrowed_videos(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Those that an earlier study has too, in a study with neither their owner nor an admin on the team.

    The team's first member counts as the borrower.
    """
    alias = editor.connection.alias
    Study = apps.get_model("evaluation", "Study")
    studies, clips = Study.objects.using(alias), apps.get_model("evaluation", "Clip").objects.using(alias)
    in_earlier_studies: set[object] = set()
    listed = studies.order_by("created_at").values_list("pk", "practice_run__video", "practice_run__video__owner")
    for study, practice, practice_owner in list(listed):
        members = Study.researchers.through.objects.using(alias).filter(study=study).order_by("pk")
        team = dict(members.values_list("user", "user__role"))
        rows = list(clips.filter(study=study).values_list("pk", "run__video", "run__video__owner"))
        if team and "admin" not in team.values():
            for clip, video, owner in rows:
                if owner not in team and video in in_earlier_studies:
                    clips.filter(pk=clip).update(borrowed_by=next(iter(team)))
            if practice and practice_owner not in team and practice in in_earlier_studies:
                studies.filter(pk=study).update(practice_borrowed_by=next(iter(team)))
        in_earlier_studies.update([practice, *(video for _, video, _ in rows)])


class Migration(migrations.Migration):
    dependencies = [("evaluation", "0004_borrowed_clips")]
    operations = [migrations.RunPython(mark_borrowed_videos, migrations.RunPython.noop)]
