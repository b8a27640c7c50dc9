"""A script that writes what an address holds to its standard output, or one line on why it cannot to standard error.

It is a process of its own so that it can be killed: no timeout covers a name server that does not answer, and a thread
that is stuck there would make a later fork unsafe.
"""

import shutil
import sys
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import urlopen

LONGEST_SILENCE = 300  # seconds. It only ends a process whose parent has died, since a parent gives up sooner.


def main(address: str) -> str | None:
    """Copies the content, and returns None or the reason for a failure."""
    try:
        with urlopen(address, timeout=LONGEST_SILENCE) as response:
            shutil.copyfileobj(response, sys.stdout.buffer)
    except HTTPError as refusal:
        return f"the server answered with error {refusal.code}"
    except (OSError, HTTPException, ValueError) as error:
        return f"the server cannot be reached ({getattr(error, 'reason', error)})"
    return None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
