"""`aura restore`: a site from its backup."""

import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.audit import record_of_site
from aura_site.archive.backup import SECRET, BadArchive
from aura_site.archive.restore import restore
from aura_site.migrating import migrate


class Command(BaseCommand):
    """Migrates and loads the archive. Unless AURA_SECRET_KEY is set, the site also takes over the archive's secret."""

    help = "Load a backup, into SQLite or PostgreSQL and onto disk or S3, whichever this site uses."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace everything that this site holds")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        migrate()
        try:
            secret = restore(file, overwrite=overwrite)
        except (BadArchive, OSError) as error:
            raise CommandError(error) from error
        record_of_site("restored", file.name)
        self.stdout.write("Restored.")
        if secret == settings.SECRET_KEY:
            return
        if os.environ.get("AURA_SECRET_KEY"):
            self.stdout.write(f"Raters' old links work only if AURA_SECRET_KEY is set to the archive's {SECRET}.")
        else:
            (settings.DATA_DIR / SECRET).write_text(secret)
            self.stdout.write("If the site is running, restart it, so that raters' old links work.")
