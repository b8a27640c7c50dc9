from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("processing", "0004_housekeeping"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="interruptions",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
