from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("analytics", "0002_store_labelling_with_studies"),
    ]

    operations = [
        migrations.DeleteModel(
            name="Labelling",
        ),
    ]
