"""`aura demo`: a study to look around in."""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse

from aura_site.commands.fetch_model import fetch_on_first_use
from aura_site.migrating import migrate
from evaluation.demo.request import request_demo
from evaluation.models import Study
from processing.jobs.runner import work_until_done
from processing.models import Job


class Command(BaseCommand):
    """Migrates, then builds the demo study. It works on the jobs itself, so it needs no running site."""

    help = "Add a demo study: drawn clips, really processed, and nine simulated raters."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        fetch_on_first_use()
        self.stdout.write("Drawing and processing the demo's clips...")
        job = request_demo(by=None)
        work_until_done(job)
        if job.status == Job.Status.FAILED:
            raise CommandError(job.error)
        study = Study.objects.get(pk=job.result["study"])
        address = settings.SITE_URL + reverse("study", args=[study.pk])
        self.stdout.write(f"Added “{study.name}”. Admins find it at {address}")
