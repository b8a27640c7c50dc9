import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("processing", "0006_deleted_profiles")]

    operations = [
        migrations.AddField(model_name="run", name="verdicts", field=models.JSONField(default=dict)),
        migrations.AddField(model_name="video", name="labels", field=models.JSONField(default=dict)),
        migrations.AlterField(
            model_name="run",
            name="job",
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, to="processing.job"),
        ),
    ]
