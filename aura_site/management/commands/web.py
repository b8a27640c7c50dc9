"""`aura web`: the web server alone, as Docker Compose runs it."""

import os
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from accounts.first_admin import announce_first_admin
from aura_site.migrating import migrate
from aura_site.supervisor import GUNICORN


class Command(BaseCommand):
    """Migrates, prints the first admin's link if one is needed, and then becomes Gunicorn."""

    help = "Migrate, then run the web server alone. Workers and the sweeper run as commands of their own."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--bind", default="127.0.0.1:8000", metavar="HOST:PORT")

    def handle(self, *args: Any, bind: str, **options: Any) -> None:
        migrate()
        announce_first_admin()
        os.execv(sys.executable, [sys.executable, "-P", "-m", *GUNICORN, "--bind", bind])
