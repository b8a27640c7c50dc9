"""`aura backup`: the whole site in one file."""

from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.audit import record_of_site
from aura_site.archive.backup import BadArchive, back_up
from aura_site.migrating import migrate


class Command(BaseCommand):
    """Migrates, writes the archive, and notes that in the audit log."""

    help = "Write the database and the videos to one file. The site can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        migrate()
        try:
            count = back_up(file)
        except (BadArchive, OSError) as error:
            raise CommandError(error) from error
        record_of_site("backed up", file.name)
        self.stdout.write(f"Wrote the database and {count} files to {file}. It is not encrypted; keep it safe.")
