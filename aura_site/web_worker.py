"""Gunicorn's threaded worker, changed so that no slow phone and no long request holds up a save."""

import gc
import resource
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from gunicorn.workers.gthread import ThreadWorker

VIEW_THREADS = 16  # Each keeps a connection to the database.
# A save gives up the interpreter at each of its many queries, and by default waits 5 ms each time for a busy thread.
SWITCH_SECONDS = 0.0003
OPEN_FILES = 10_240  # A download takes two, and macOS starts a process with a limit of 256.


class WebWorker(ThreadWorker):
    """A web process whose views run on a few threads of their own.

    Gunicorn's many threads only wait for those, and send what they give.
    """

    def load_wsgi(self) -> None:
        """Loads the site behind the views' threads, and tunes the process for quick saves and many downloads."""
        super().load_wsgi()
        site = self.wsgi  # type: ignore[has-type]
        views = ThreadPoolExecutor(VIEW_THREADS, "view")
        self.wsgi = lambda environ, start_response: views.submit(site, environ, start_response).result()
        sys.setswitchinterval(SWITCH_SECONDS)
        gc.freeze()  # Or each full collection, which stops every thread, would walk all that the libraries hold.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            allowed = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))

    def finish_request(self, conn: Any, fs: Future[Any]) -> None:
        """Ends a request as Gunicorn does, but closes a finished connection on a thread of the pool.

        Closing waits up to 2 s for the phone, which Gunicorn would do on the thread that accepts all requests.
        """
        if fs.cancelled() or fs.exception() or fs.result():
            super().finish_request(conn, fs)
        else:
            self.nr_conns -= 1
            self.tpool.submit(conn.close, graceful=True)
