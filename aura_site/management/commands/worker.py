import os
import warnings
from importlib import import_module
from typing import Any

from celery.exceptions import SecurityWarning
from django.core.management.base import BaseCommand, CommandParser

from aura_site.celery import app
from processing.vision.cores import usable_cores


class Command(BaseCommand):
    help = "Run a Celery worker that takes jobs from the queue."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        default = int(os.environ.get("AURA_WORKER_PROCESSES") or usable_cores())
        parser.add_argument("--processes", type=int, default=default, help="default: one a core")

    def handle(self, *args: Any, processes: int, **options: Any) -> None:
        os.nice(10)  # A nurse's tap goes before video work.
        warnings.simplefilter("ignore", SecurityWarning)  # About pickle as root; messages here are JSON.
        import_module("processing.vision.pipeline")  # Once, before the fork.
        quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat", "--loglevel=WARNING"]
        app.worker_main(["--quiet", "worker", "--pool=prefork", f"--concurrency={processes}", *quiet])
