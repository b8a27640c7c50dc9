from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("processing", "0003_demo_videos"),
    ]

    operations = [
        migrations.CreateModel(
            name="Housekeeping",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seen_at", models.DateTimeField()),
                ("failing", models.JSONField(default=list)),
            ],
        ),
    ]
