import uuid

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
            name="Job",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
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
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("job", models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, to="processing.job")),
            ],
            options={
                "ordering": ["-created_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="Video",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=255)),
                ("sha256", models.CharField(db_index=True, max_length=64)),
                ("size_bytes", models.BigIntegerField()),
                ("original", models.FileField(max_length=200, upload_to="")),
                ("clean", models.FileField(blank=True, max_length=200, upload_to="")),
                ("thumbnail", models.FileField(blank=True, max_length=200, upload_to="")),
                ("duration", models.FloatField(help_text="seconds", null=True)),
                ("width", models.PositiveIntegerField(null=True)),
                ("height", models.PositiveIntegerField(null=True)),
                ("frame_rate", models.FloatField(null=True)),
                (
                    "bed_region",
                    models.JSONField(help_text="left, top, right and bottom, as shares of the picture", null=True),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, db_index=True)),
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
            ],
            options={
                "ordering": ["-created_at", "id"],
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
                "constraints": [
                    models.UniqueConstraint(fields=("owner", "name", "version"), name="one_profile_per_version")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="video",
            constraint=models.UniqueConstraint(fields=("owner", "sha256"), name="one_upload_per_owner"),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["status", "created_at"], name="processing__status_15f7c5_idx"),
        ),
    ]
