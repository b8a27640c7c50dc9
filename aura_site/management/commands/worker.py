import os
import warnings
from importlib import import_module
from typing import Any

from celery.exceptions import SecurityWarning
from celery.signals import worker_process_init
from django.core.management.base import BaseCommand, CommandParser

from aura_site.celery import app
from processing.vision.cores import usable_cores
from processing.vision.pose.choice import load_networks
from processing.vision.profiles import StableProfile


def _load_networks(**details: Any) -> None:
    load_networks(StableProfile())


class Command(BaseCommand):
    help = "Run a Celery worker that takes jobs from the queue."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        default = int(os.environ.get("AURA_WORKER_PROCESSES") or usable_cores())
        parser.add_argument("--processes", type=int, default=default, help="default: one a core")

    def handle(self, *args: Any, processes: int, **options: Any) -> None:
        os.nice(10)  # A nurse's tap goes before video work.
        warnings.simplefilter("ignore", SecurityWarning)  # About pickle as root; messages here are JSON.
        import_module("processing.runs")  # Once, before the fork.
        worker_process_init.connect(_load_networks)
        quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat", "--loglevel=WARNING"]
        app.worker_main(["--quiet", "worker", "--pool=prefork", f"--concurrency={processes}", *quiet])
