"""Mail leaves only through a server that the site's operator named."""

import logging
from enum import Enum, auto
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import send_mail

logger = logging.getLogger(__name__)


def can_mail() -> bool:
    return bool(settings.EMAIL_HOST)


class Delivery(Enum):
    SENT = auto()
    REFUSED = auto()  # this address; others may still be sent to
    NO_SERVER = auto()


def mail(*, to: str, subject: str, text: str) -> Delivery:
    if not can_mail():
        return Delivery.NO_SERVER
    try:
        send_mail(" ".join(subject.split()), text, None, [to])
    except OSError as error:  # SMTP's errors are among these.
        logger.warning("The mail server did not take a message (%s).", type(error).__name__)
        return Delivery.REFUSED if isinstance(error, SMTPRecipientsRefused | SMTPDataError) else Delivery.NO_SERVER
    return Delivery.SENT
