#!/usr/bin/env python
"""Django's management commands, in the environment that `aura` gives them."""

import sys

from django.core.management import execute_from_command_line

from aura_site.cli import prepare_environment

if __name__ == "__main__":
    prepare_environment()
    execute_from_command_line(sys.argv)
