import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("analytics", "0004_erase_withdrawn_rows")]

    operations = [
        migrations.RemoveConstraint(model_name="adjudication", name="one_adjudication_per_alarm"),
        migrations.RenameField(model_name="adjudication", old_name="alarm", new_name="event"),
        migrations.AlterField(model_name="adjudication", name="event", field=models.CharField(max_length=40)),
        migrations.AddConstraint(
            model_name="adjudication",
            constraint=models.UniqueConstraint(fields=("clip", "event"), name="one_adjudication_per_event"),
        ),
        migrations.RemoveConstraint(model_name="sweep", name="one_sweep_per_profile"),
        migrations.RenameModel(old_name="Sweep", new_name="RobustnessAnalysis"),
        migrations.AddField(model_name="robustnessanalysis", name="variants", field=models.JSONField(null=True)),
        migrations.AlterField(
            model_name="robustnessanalysis",
            name="job",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="processing.job"
            ),
        ),
        migrations.AlterField(
            model_name="robustnessanalysis",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="robustness_analyses", to="evaluation.study"
            ),
        ),
        migrations.AddConstraint(
            model_name="robustnessanalysis",
            constraint=models.UniqueConstraint(fields=("study", "profile_name"), name="one_analysis_per_profile"),
        ),
    ]
