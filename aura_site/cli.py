"""The `aura` command. Each subcommand imports only what it needs, so that none waits for Django or the models."""

import os
import sys
from importlib import import_module
lazy from importlib.metadata import version

lazy from django.core.management import execute_from_command_line

# Each is a module of `aura_site.commands`. Any other name goes to Django's management commands.
STANDALONE = {"serve", "analyze", "watch", "agreement", "blur", "motion", "scene", "fetch-model"}
USAGE = """\
usage: aura COMMAND [OPTIONS]

  serve        Migrate, then start the site and the workers
  demo         Add a demo study of drawn clips and simulated raters
  analyze      Find alarms in video files, with no server or database
  watch        Print alarm events from a camera stream, as JSON lines
  agreement    Reliability of a table of ratings from any tool
  blur         Apply the privacy blur to a video
  motion       Find the stretches of a recording with movement
  scene        Train, evaluate or run the bed, staff, devices and patient detector
  fetch-model  Download the weights of the detector that finds beds and people
  backup       Write the database and the videos to one file
  restore      Load such a file, also into another kind of database
  help         List Django's management commands, which all work here too

`aura COMMAND --help` gives a command's options.
"""


def prepare_environment() -> None:
    """Sets the variables that must be there before Django, Celery or NumPy is imported, unless they are set already."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "aura_site.settings")
    # Work is spread over processes, one a core. A BLAS pool in each would oversubscribe them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # They would import every page into each worker.


def main() -> int:
    """Runs the subcommand that the command line names, and returns the exit status."""
    prepare_environment()
    command, *arguments = sys.argv[1:] or ["--help"]
    if command in ("-h", "--help"):
        print(USAGE, end="")
    elif command == "--version":
        print(version("aura-icu"))
    elif command in STANDALONE:
        try:
            return import_module(f"aura_site.commands.{command.replace('-', '_')}").main(arguments)
        except KeyboardInterrupt:
            return 130  # as a shell reports Ctrl-C
    else:
        execute_from_command_line(["aura", command, *arguments])
    return 0
