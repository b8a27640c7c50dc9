from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("evaluation", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="step",
            name="would_not_play",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="study",
            name="label_source",
            field=models.CharField(
                blank=True,
                choices=[("raters", "The raters' majority"), ("imported", "Labels imported with the videos")],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="study",
            name="quorum",
            field=models.PositiveSmallIntegerField(null=True),
        ),
    ]
