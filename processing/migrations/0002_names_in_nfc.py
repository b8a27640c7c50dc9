from unicodedata import normalize

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def compose_names(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Spells videos' names and tags as a keyboard does, so that search finds those that came from a Mac."""
    videos, tags = (
        apps.get_model("processing", name).objects.using(editor.connection.alias) for name in ("Video", "Tag")
    )
    for video_id, name in list(videos.values_list("pk", "name")):
        if (composed := normalize("NFC", name)) != name:
            videos.filter(pk=video_id).update(name=composed[-255:])
    for tag_id, video_id, name in list(tags.values_list("pk", "video", "name")):
        if (composed := normalize("NFC", name)) != name:
            tags.filter(pk=tag_id).delete()
            tags.get_or_create(video_id=video_id, name=composed[:50])


class Migration(migrations.Migration):
    dependencies = [("processing", "0001_initial")]
    operations = [migrations.RunPython(compose_names, migrations.RunPython.noop)]
