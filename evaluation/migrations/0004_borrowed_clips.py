import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def borrower() -> models.ForeignKey:
    return models.ForeignKey(
        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
    )


class Migration(migrations.Migration):
    dependencies = [
        ("evaluation", "0003_fill_in_stored_studies"),
        ("processing", "0006_deleted_profiles"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(model_name="clip", name="borrowed_by", field=borrower()),
        migrations.AddField(model_name="study", name="practice_borrowed_by", field=borrower()),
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
    ]
