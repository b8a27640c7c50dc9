"""`python -m aura_site`, which is the `aura` command. The launcher starts its workers this way."""

import sys

from .cli import main

if __name__ == "__main__":
    sys.exit(main())
