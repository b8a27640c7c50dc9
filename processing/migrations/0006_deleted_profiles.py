from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("processing", "0005_job_interruptions"),
    ]

    operations = [
        migrations.AddField(
            model_name="savedprofile",
            name="is_deleted",
            field=models.BooleanField(default=False),
        ),
    ]
