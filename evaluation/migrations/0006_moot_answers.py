from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("evaluation", "0005_mark_borrowed_videos")]

    operations = [migrations.AddField(model_name="answer", name="is_moot", field=models.BooleanField(default=False))]
