from django.conf import settings
from django.core.management import call_command
from filelock import FileLock


def migrate() -> None:
    """`aura serve` and `aura demo` may start together on a new data folder, so they take turns."""
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
