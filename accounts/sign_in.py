"""Signing in, with a limit on guesses for each address."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from .audit import record
from .models import FailedSignIn

MOST_TRIES = 8
WINDOW_MINUTES = 15


def _digest(email: str) -> str:
    return salted_hmac("sign-in", email.strip().lower(), algorithm="sha256").hexdigest()


def _failures(email: str) -> QuerySet[FailedSignIn]:
    return FailedSignIn.objects.filter(email_digest=_digest(email))


def may_try(email: str) -> bool:
    """Counts a try for this address, and returns whether it is within MOST_TRIES in WINDOW_MINUTES.

    The try is counted before its outcome is known, so that guesses sent side by side are all counted. A refused one is
    not kept, so it does not lengthen the wait.
    """
    FailedSignIn.objects.filter(at__lt=timezone.now() - timedelta(minutes=WINDOW_MINUTES)).delete()
    attempt = FailedSignIn.objects.create(email_digest=_digest(email))
    if _failures(email).count() <= MOST_TRIES:
        return True
    attempt.delete()
    return False


def forgive(email: str) -> None:
    """Forgets the address's failed tries."""
    _failures(email).delete()


class SignInForm(AuthenticationForm):
    """Django's sign-in form, which also refuses an address with too many tries, and logs each sign-in."""

    error_messages = AuthenticationForm.error_messages | {"invalid_login": "The email address or password is wrong."}

    def clean(self) -> dict[str, Any]:
        email = self.cleaned_data.get("username", "")
        if not may_try(email):
            raise ValidationError(f"Too many tries. Wait {WINDOW_MINUTES} minutes, or reset your password.")
        given = super().clean()
        if user := self.get_user():
            forgive(email)
            record(user, "signed in", user)
        return given
