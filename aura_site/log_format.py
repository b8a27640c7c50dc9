"""Logs hold no sign-in link and no answer."""

import logging
import re
from typing import Any

LINK = re.compile(r"(/(?:join|setup|password)/)\S+")
ROW_VALUES = re.compile(r"^(DETAIL|CONTEXT|LINE \d+):.*$", re.MULTILINE)  # PostgreSQL's errors quote the row.


class WithoutLinks(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return ROW_VALUES.sub(r"\1: (hidden)", LINK.sub(r"\1(hidden)", super().format(record)))


LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": WithoutLinks, "fmt": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},  # Its warnings are only refused requests.
}
