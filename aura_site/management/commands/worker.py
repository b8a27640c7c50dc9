"""`aura worker`: the processes that run one lane's jobs."""

import os
import warnings
from importlib import import_module
from typing import Any

from celery.exceptions import SecurityWarning
from django.core.management.base import BaseCommand, CommandParser
from kombu.transport.sqlalchemy import Transport as EmbeddedTransport

from aura_site.celery import app
from aura_site.environment import read_environment
from processing.models import Job
from processing.tasks import LANE_VARIABLE
from processing.vision.parallel import usable_cores


class Command(BaseCommand):
    """Runs a Celery worker, at a low priority, until it is stopped."""

    help = "Run a Celery worker that takes the jobs of one lane."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--lane", choices=Job.Lane.values, default=Job.Lane.CLIPS.value)
        parser.add_argument("--processes", type=int, help="default: one a core for clips, and one for the other lanes")

    def handle(self, *args: Any, lane: str, processes: int | None, **options: Any) -> None:
        os.environ[LANE_VARIABLE] = lane
        if not processes:
            for_clips = read_environment().aura_worker_processes or usable_cores()
            processes = for_clips if lane == Job.Lane.CLIPS else 1
        # Seconds, for the embedded broker. As a transport option, Kombu would pass it to SQLAlchemy, which rejects it.
        EmbeddedTransport.polling_interval = 0.1
        os.nice(10)  # A nurse's tap goes before video work.
        warnings.simplefilter("ignore", SecurityWarning)  # About pickle as root; messages here are JSON.
        import_module("processing.jobs.analysis")  # Once, before the fork.
        quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat", "--loglevel=WARNING"]
        app.worker_main(
            ["--quiet", "worker", "--pool=prefork", f"--concurrency={processes}", f"--queues={lane}", *quiet]
        )
