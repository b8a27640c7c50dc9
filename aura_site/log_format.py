"""The logging configuration, which keeps sign-in links and answers out of the logs."""

import logging
import re
from typing import Any

LINK = re.compile(r"(/(?:join|setup|password)/)\S+")
ROW_VALUES = re.compile(r"^(DETAIL|CONTEXT|LINE \d+):.*$", re.MULTILINE)  # PostgreSQL's errors quote the row.


class WithoutLinks(logging.Formatter):
    """A formatter that hides the secret part of a link, and the row that a database error quotes."""

    def format(self, record: logging.LogRecord) -> str:
        text = LINK.sub(r"\1(hidden)", super().format(record))
        return ROW_VALUES.sub(r"\1: (hidden)", text)


LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": WithoutLinks, "fmt": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},  # Its warnings are only refused requests.
}
