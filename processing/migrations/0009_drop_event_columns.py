from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("processing", "0008_copy_event_columns")]

    operations = [
        migrations.RemoveField(model_name="run", name="collision"),
        migrations.RemoveField(model_name="run", name="agitation"),
        migrations.RemoveField(model_name="video", name="collision_label"),
        migrations.RemoveField(model_name="video", name="agitation_label"),
    ]
