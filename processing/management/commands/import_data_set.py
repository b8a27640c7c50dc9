"""The command that imports the published AURA data set."""

from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import User
from processing.library.data_set import import_folder_or_zip


class Command(BaseCommand):
    """Imports the data set from its folder or zip, and fails with a list of anything that it left out."""

    help = "Add the published AURA data set to a researcher's library. The workers process its videos."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, help="its folder or zip")
        parser.add_argument("--owner", required=True, metavar="EMAIL")

    def handle(self, *args: Any, path: Path, owner: str, **options: Any) -> None:
        by = User.objects.filter(email=owner.lower()).first()
        if by is None:
            raise CommandError(f"No researcher or admin has the address {owner}.")
        try:
            imported = import_folder_or_zip(by=by, path=path)
        except ValidationError as refusal:
            raise CommandError(refusal.message) from refusal
        self.stdout.write(str(imported))
        if imported.problems:
            raise CommandError("\n".join(["Some of it was left out:", *imported.problems]))
