"""Admins add researchers and other admins. Raters come in through a study's invitations."""

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from .access import require_admin
from .models import User


def add_person(*, by: User, email: str, name: str, role: str) -> User:
    require_admin(by)
    return User.objects.create_user(email, name=name, role=role)


def password_link(person: User) -> str:
    """Works until the password is set, for three days at most."""
    arguments = [urlsafe_base64_encode(str(person.pk).encode()), default_token_generator.make_token(person)]
    return settings.SITE_URL + reverse("set-password", args=arguments)
