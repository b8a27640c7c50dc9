import uuid

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import evaluation.models
import evaluation.paper_questionnaire


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("processing", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Clip",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField()),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="clips", to="processing.run"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(blank=True, max_length=150)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("is_simulated", models.BooleanField(default=False)),
                ("link_version", models.PositiveIntegerField(default=1)),
                ("link_expires_at", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("mailed_at", models.DateTimeField(null=True)),
                ("consented_at", models.DateTimeField(null=True)),
                ("consent_version", models.PositiveIntegerField(null=True)),
                ("locked_at", models.DateTimeField(null=True)),
                ("withdrawn_at", models.DateTimeField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="participations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("about", "About you"),
                            ("clean_intro", "Practice"),
                            ("clean", "Clips"),
                            ("lock", "Finish part 1"),
                            ("overlay_intro", "Alarm practice"),
                            ("overlay", "Alarms"),
                            ("system", "Last questions"),
                        ],
                        max_length=15,
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("is_repeat", models.BooleanField(default=False)),
                ("is_complete", models.BooleanField(default=False)),
                ("watched", models.FloatField(null=True)),
                ("seconds", models.FloatField(null=True)),
                ("sole_rating", models.PositiveSmallIntegerField(null=True)),
                (
                    "clip",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="evaluation.clip",
                    ),
                ),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="evaluation.participant"
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("question", models.CharField(max_length=40)),
                ("value", models.JSONField(null=True)),
                ("given_at", models.DateTimeField()),
                (
                    "step",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="evaluation.step",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Study",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=200)),
                (
                    "status",
                    models.CharField(
                        choices=[("draft", "Draft"), ("open", "Open"), ("closed", "Closed")],
                        default="draft",
                        max_length=10,
                    ),
                ),
                ("questionnaire", models.JSONField(default=evaluation.paper_questionnaire.paper_questionnaire)),
                (
                    "protocol",
                    models.CharField(
                        choices=[
                            ("blind_first", "Blind first: clean clips, then the alarms"),
                            ("overlay_only", "Overlay only: as in the paper"),
                        ],
                        default="blind_first",
                        help_text="An overlay sways what a rater thinks she saw. Blind first locks her judgement beforehand.",
                        max_length=15,
                    ),
                ),
                (
                    "purpose",
                    models.CharField(
                        choices=[("test", "Test the alarms"), ("tuning", "Tune the alarms")],
                        default="test",
                        help_text="A test takes no clip of the tuning split.",
                        max_length=10,
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        default="en",
                        help_text="The questionnaire's language as a code, such as en, de or ko. Screen readers need it.",
                        max_length=20,
                        validators=[django.core.validators.RegexValidator("^[a-z]{2,3}(-[A-Za-z0-9]+)*\\Z")],
                    ),
                ),
                (
                    "consent_text",
                    models.TextField(
                        default="This study asks how well a video system notices when a patient in intensive care reaches for the breathing tube or becomes agitated. You will watch short clips and give your opinion of them and of the system's alarms. Some clips may show a patient in distress.\n\nTaking part is voluntary. Neither your choice nor your answers will affect your work.\n\nWe store your answers, when you gave them, how long you spent on each clip and how much of it you played. If your invitation carried your name or email address, the study's researchers and the site's admins can see them beside your answers. Other raters never can. Results are published under a number, never under your name.\n\nPlease do not record the clips or show them to anyone. If you have questions, ask the researcher who invited you.",
                        max_length=50000,
                    ),
                ),
                ("consent_version", models.PositiveIntegerField(default=1)),
                (
                    "on_withdrawal",
                    models.CharField(
                        choices=[("erase", "Erase her answers"), ("keep", "Keep her answers, without her name")],
                        default="erase",
                        help_text="The consent form ends with a paragraph that says so.",
                        max_length=10,
                        verbose_name="when a rater withdraws",
                    ),
                ),
                (
                    "raters_per_clip",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Leave it empty to give every clip to every rater.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(1)],
                    ),
                ),
                (
                    "expected_raters",
                    models.PositiveSmallIntegerField(
                        default=9,
                        help_text="With a number of raters per clip, the clips are shared evenly among this many.",
                        validators=[django.core.validators.MinValueValidator(1)],
                    ),
                ),
                (
                    "repeats",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="How many of her clips each rater gets twice, unannounced, to measure her consistency.",
                        verbose_name="repeated clips",
                    ),
                ),
                ("seed", models.PositiveIntegerField(default=evaluation.models.new_seed)),
                ("is_demo", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("opened_at", models.DateTimeField(null=True)),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "practice_run",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="processing.run",
                    ),
                ),
                ("researchers", models.ManyToManyField(related_name="studies", to=settings.AUTH_USER_MODEL)),
            ],
            options={
                "ordering": ["-created_at", "id"],
            },
        ),
        migrations.AddField(
            model_name="participant",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="participants", to="evaluation.study"
            ),
        ),
        migrations.AddField(
            model_name="clip",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="clips", to="evaluation.study"
            ),
        ),
        migrations.CreateModel(
            name="AnswerRevision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("value", models.JSONField(null=True)),
                ("given_at", models.DateTimeField()),
                ("received_at", models.DateTimeField(auto_now_add=True)),
                (
                    "answer",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="evaluation.answer",
                    ),
                ),
            ],
            options={
                "ordering": ["given_at"],
                "constraints": [models.UniqueConstraint(fields=("answer", "given_at"), name="one_revision_per_moment")],
            },
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(fields=("participant", "position"), name="one_step_per_position"),
        ),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.UniqueConstraint(fields=("step", "question"), name="one_answer_per_question"),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(fields=("study", "user"), name="one_participation_per_user"),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(fields=("study", "number"), name="one_participant_per_number"),
        ),
        migrations.AddConstraint(
            model_name="clip",
            constraint=models.UniqueConstraint(fields=("study", "number"), name="one_clip_per_number"),
        ),
    ]
