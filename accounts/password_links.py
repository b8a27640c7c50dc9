"""Links that let someone choose a password. Using one ends them all, and so do three days."""

from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db.models import F
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from .models import User


class _Tokens(PasswordResetTokenGenerator):
    """Django's tokens with the user's `link_version` added, so that raising the version ends every link."""

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        value = super()._make_hash_value(user, timestamp)
        return f"{value}-{user.link_version}" if user.link_version else value


password_tokens = _Tokens()


def end_password_links(person: User) -> None:
    """Makes every link that the person has been given stop working."""
    User.objects.filter(pk=person.pk).update(link_version=F("link_version") + 1)
    person.refresh_from_db(fields=["link_version"])


def password_link(person: User) -> str:
    """The full address of a new link for the person. Older ones keep working."""
    arguments = [urlsafe_base64_encode(str(person.pk).encode()), password_tokens.make_token(person)]
    return settings.SITE_URL + reverse("set-password", args=arguments)
