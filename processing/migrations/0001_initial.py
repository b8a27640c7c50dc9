import uuid

import django.core.serializers.json
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="WorkerProcess",
            fields=[
                ("name", models.CharField(max_length=255, primary_key=True, serialize=False)),
                (
                    "lane",
                    models.CharField(
                        choices=[("clips", "Clips"), ("long", "Long"), ("reports", "Reports")], max_length=10
                    ),
                ),
                ("seen_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "lane",
                    models.CharField(
                        choices=[("clips", "Clips"), ("long", "Long"), ("reports", "Reports")],
                        default="clips",
                        max_length=10,
                    ),
                ),
                ("kind", models.CharField(max_length=30)),
                ("arguments", models.JSONField(default=dict)),
                (
                    "status",
                    models.CharField(
                        choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done"), ("failed", "Failed")],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("progress", models.FloatField(default=0)),
                ("result", models.JSONField(default=dict)),
                ("error", models.TextField(blank=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("attempt_token", models.UUIDField(null=True)),
                ("heartbeat_at", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "requested_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Prompt",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField()),
                ("text", models.TextField()),
                ("attributes", models.JSONField()),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="prompts", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
            },
        ),
        migrations.CreateModel(
            name="PromptTemplate",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                ("slots", models.JSONField()),
                (
                    "owner",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("input_sha256", models.CharField(max_length=64)),
                ("model_sha256", models.CharField(max_length=64)),
                ("profile_name", models.CharField(max_length=100)),
                ("profile_values", models.JSONField()),
                ("bed_region", models.JSONField(null=True)),
                ("aura_version", models.CharField(max_length=20)),
                (
                    "collision",
                    models.CharField(
                        choices=[("alarm", "Alarm"), ("quiet", "Quiet"), ("unobservable", "Unobservable")],
                        max_length=12,
                    ),
                ),
                (
                    "agitation",
                    models.CharField(
                        choices=[("alarm", "Alarm"), ("quiet", "Quiet"), ("unobservable", "Unobservable")],
                        max_length=12,
                    ),
                ),
                ("result", models.JSONField()),
                ("timeline", models.FileField(max_length=200, upload_to="")),
                ("overlay", models.FileField(max_length=200, upload_to="")),
                ("landmarks", models.FileField(max_length=200, upload_to="")),
                ("scene", models.FileField(blank=True, max_length=200, upload_to="")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("job", models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, to="processing.job")),
            ],
            options={
                "ordering": ["-created_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="SavedProfile",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("version", models.PositiveIntegerField()),
                ("values", models.JSONField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="profiles",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["name", "owner", "-version"],
            },
        ),
        migrations.CreateModel(
            name="SceneModel",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=100)),
                ("file", models.FileField(max_length=200, upload_to="")),
                ("sha256", models.CharField(max_length=64)),
                ("is_active", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "ordering": ["-created_at"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_active", True)), fields=("is_active",), name="one_active_model"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=255)),
                ("size_bytes", models.BigIntegerField()),
                ("fingerprint", models.CharField(max_length=100)),
                ("options", models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder)),
                ("touched_at", models.DateTimeField(auto_now=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="uploads", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Video",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=255)),
                ("sha256", models.CharField(db_index=True, max_length=64)),
                ("size_bytes", models.BigIntegerField()),
                (
                    "footage",
                    models.CharField(
                        choices=[
                            ("synthetic", "Synthetic: generated or drawn, no real person"),
                            ("real", "Real people: blur it"),
                            ("blurred", "Real people, already blurred"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "blur_strength",
                    models.FloatField(help_text="for real footage; 1 is the Zurich paper's blur", null=True),
                ),
                ("delete_after", models.DateField(db_index=True, null=True)),
                ("footage_deleted_at", models.DateTimeField(null=True)),
                (
                    "is_recording",
                    models.BooleanField(default=False, help_text="It is cut into clips and not analysed itself."),
                ),
                ("offset", models.FloatField(help_text="seconds into its source", null=True)),
                ("original", models.FileField(blank=True, max_length=200, upload_to="")),
                ("clean", models.FileField(blank=True, max_length=200, upload_to="")),
                ("thumbnail", models.FileField(blank=True, max_length=200, upload_to="")),
                ("duration", models.FloatField(help_text="seconds", null=True)),
                ("width", models.PositiveIntegerField(null=True)),
                ("height", models.PositiveIntegerField(null=True)),
                ("frame_rate", models.FloatField(null=True)),
                ("attributes", models.JSONField(default=dict)),
                (
                    "split",
                    models.CharField(blank=True, choices=[("tuning", "Tuning"), ("test", "Test")], max_length=10),
                ),
                ("generator", models.CharField(blank=True, max_length=200)),
                ("prompt", models.TextField(blank=True)),
                ("collision_label", models.BooleanField(null=True)),
                ("agitation_label", models.BooleanField(null=True)),
                (
                    "screened",
                    models.CharField(
                        choices=[
                            ("not_yet", "Not screened"),
                            ("first_stage", "Passed stage 1"),
                            ("accepted", "Accepted"),
                            ("rejected", "Rejected"),
                        ],
                        default="not_yet",
                        max_length=12,
                    ),
                ),
                (
                    "bed_region",
                    models.JSONField(help_text="left, top, right and bottom, as shares of the picture", null=True),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, db_index=True)),
                (
                    "from_prompt",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="videos",
                        to="processing.prompt",
                    ),
                ),
                (
                    "latest_job",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="processing.job"
                    ),
                ),
                (
                    "latest_run",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="processing.run"
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="videos",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "signed_off_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="cut_clips",
                        to="processing.video",
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="Tag",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(db_index=True, max_length=50)),
                (
                    "video",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tags",
                        to="processing.video",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Screening",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("stage", models.PositiveSmallIntegerField()),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "video",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="screenings",
                        to="processing.video",
                    ),
                ),
            ],
            options={
                "ordering": ["stage"],
            },
        ),
        migrations.AddField(
            model_name="run",
            name="video",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="runs", to="processing.video"
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="video",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="jobs", to="processing.video"
            ),
        ),
        migrations.AddConstraint(
            model_name="prompt",
            constraint=models.UniqueConstraint(fields=("owner", "number"), name="one_prompt_per_number"),
        ),
        migrations.AddConstraint(
            model_name="savedprofile",
            constraint=models.UniqueConstraint(fields=("owner", "name", "version"), name="one_profile_per_version"),
        ),
        migrations.AddConstraint(
            model_name="video",
            constraint=models.UniqueConstraint(fields=("owner", "sha256"), name="one_upload_per_owner"),
        ),
        migrations.AddConstraint(
            model_name="tag",
            constraint=models.UniqueConstraint(fields=("video", "name"), name="one_tag_per_name"),
        ),
        migrations.AddConstraint(
            model_name="screening",
            constraint=models.UniqueConstraint(fields=("video", "stage"), name="one_screening_per_stage"),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["status", "created_at"], name="processing__status_15f7c5_idx"),
        ),
    ]
