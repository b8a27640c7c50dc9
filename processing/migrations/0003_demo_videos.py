from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("processing", "0002_names_in_nfc"),
    ]

    operations = [
        migrations.AddField(
            model_name="video",
            name="is_demo",
            field=models.BooleanField(default=False, help_text="It was drawn for the demo study."),
        ),
    ]
