"""Sending mail, which leaves only through a server that the site's operator named."""

import logging
from email.errors import MessageError
from enum import Enum, auto
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import send_mail

logger = logging.getLogger(__name__)


def can_mail() -> bool:
    """Whether a mail server is configured."""
    return bool(settings.SMTP_HOST)


class Delivery(Enum):
    """What became of a message."""

    SENT = auto()
    REFUSED = auto()  # this address; others may still be sent to
    NO_SERVER = auto()  # none is configured, or it failed in a way that holds for every address


def mail(*, to: str, subject: str, text: str) -> Delivery:
    """Sends one plain-text message, and returns what became of it. A server's failure is logged, never raised."""
    if not can_mail():
        return Delivery.NO_SERVER
    try:
        send_mail(" ".join(subject.split()), text, from_email=None, recipient_list=[to])
    except OSError as error:  # SMTP's errors are among these.
        logger.warning("The mail server did not take a message (%s).", type(error).__name__)
        return Delivery.REFUSED if isinstance(error, SMTPRecipientsRefused | SMTPDataError) else Delivery.NO_SERVER
    except ValueError, MessageError:  # Forms accept some addresses that no header can hold.
        logger.warning("A message could not be addressed.")
        return Delivery.REFUSED
    return Delivery.SENT
