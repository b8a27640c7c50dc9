import os
import threading
import warnings
from importlib import import_module
from typing import Any

from celery.exceptions import SecurityWarning
from celery.signals import worker_process_init
from django.core.management.base import BaseCommand, CommandParser
from kombu.transport.sqlalchemy import Transport as EmbeddedTransport

from aura_site.celery import app
from processing.jobs.presence import EVERY_SECONDS, report_presence
from processing.jobs.sweeper import sweep_until
from processing.leftovers import clear_scratch
from processing.models import Job
from processing.vision.cores import usable_cores
from processing.vision.pose.networks import load_both


class Command(BaseCommand):
    help = "Run a Celery worker that takes the jobs of one lane."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--lane", choices=Job.Lane.values, default=Job.Lane.CLIPS.value)
        parser.add_argument("--processes", type=int, help="default: one a core for clips, and one for the other lanes")

    def handle(self, *args: Any, lane: str, processes: int | None, **options: Any) -> None:
        def start_process(**details: Any) -> None:
            # A worker on another machine has a scratch folder that the sweeper cannot reach.
            chores = {lambda: report_presence(lane): EVERY_SECONDS, clear_scratch: EVERY_SECONDS}
            threading.Thread(target=sweep_until, args=[threading.Event(), chores], daemon=True).start()
            if lane == Job.Lane.CLIPS:
                load_both()

        for_clips = int(os.environ.get("AURA_WORKER_PROCESSES") or usable_cores())
        processes = processes or (for_clips if lane == Job.Lane.CLIPS else 1)
        # Seconds, for the embedded broker. As a transport option, Kombu would pass it to SQLAlchemy, which rejects it.
        EmbeddedTransport.polling_interval = 0.1
        os.nice(10)  # A nurse's tap goes before video work.
        warnings.simplefilter("ignore", SecurityWarning)  # About pickle as root; messages here are JSON.
        import_module("processing.runs")  # Once, before the fork.
        worker_process_init.connect(start_process, weak=False)
        quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat", "--loglevel=WARNING"]
        app.worker_main(
            ["--quiet", "worker", "--pool=prefork", f"--concurrency={processes}", f"--queues={lane}", *quiet]
        )
