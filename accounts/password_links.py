"""Links that let someone choose a password. Using one ends them all, and so do three days."""

from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db.models import F
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from .models import User


class _Tokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        return super()._make_hash_value(user, timestamp) + (f"-{user.link_version}" if user.link_version else "")


password_tokens = _Tokens()


def end_password_links(person: User) -> None:
    User.objects.filter(pk=person.pk).update(link_version=F("link_version") + 1)
    person.refresh_from_db(fields=["link_version"])


def password_link(person: User) -> str:
    arguments = [urlsafe_base64_encode(str(person.pk).encode()), password_tokens.make_token(person)]
    return settings.SITE_URL + reverse("set-password", args=arguments)
