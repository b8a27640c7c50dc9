"""Making actions race each other."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from django.core.exceptions import ValidationError
from django.db import connections
from django.http import Http404


def all_at_once(calls):
    """Starts the calls together, each in a thread with a database connection of its own. A refusal is ignored."""
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        with closing(connections["default"]), suppress(ValidationError, Http404):
            call()

    with ThreadPoolExecutor(len(calls)) as pool:
        list(pool.map(run, calls))
