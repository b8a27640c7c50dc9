"""Mail leaves only through a server that the site's operator named."""

import logging

from django.conf import settings
from django.core.mail import send_mail

logger = logging.getLogger(__name__)


def can_mail() -> bool:
    return bool(settings.EMAIL_HOST)


def mail(*, to: str, subject: str, text: str) -> bool:
    """Returns whether the server took it."""
    try:
        return can_mail() and bool(send_mail(" ".join(subject.split()), text, None, [to]))
    except OSError as error:  # SMTP's errors are among these.
        logger.warning("The mail server did not take a message (%s).", type(error).__name__)
        return False
