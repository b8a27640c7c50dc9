"""Admins add researchers and other admins. Raters come in through a study's invitations."""

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from .access import require_admin
from .audit import record
from .mail import mail
from .models import User
from .sign_in import may_try


@transaction.atomic
def add_person(*, by: User, email: str, name: str, role: str) -> User:
    require_admin(by)
    person = User.objects.create_user(email, name=name, role=role)
    record(by, "added person", person, f"{email}, {role}")
    return person


@transaction.atomic
def change_person(*, by: User, person: User, email: str, name: str, role: str, is_active: bool) -> None:
    require_admin(by)
    if person == by and not (is_active and role == User.Role.ADMIN):
        raise ValidationError("You cannot demote or block yourself; that could leave the site without an admin.")
    User.objects.filter(pk=person.pk).update(email=email.lower(), name=name, role=role, is_active=is_active)
    record(by, "changed person", person, f"{email}, {role}, {'active' if is_active else 'blocked'}")


def new_password_link(*, by: User, person: User) -> str:
    require_admin(by)
    record(by, "made password link", person)
    return _password_link(person)


def mail_password_link(email: str) -> None:
    """Says nothing of whether the address has an account."""
    person = User.objects.filter(email=email.lower(), is_active=True).first()
    if may_try(f"reset {email}") and person:
        text = f"Choose a new password here:\n\n{_password_link(person)}\n\nIf you did not ask for one, ignore this."
        mail(to=str(person.email), subject="Your AURA password", text=text)


def _password_link(person: User) -> str:
    """Works until the password is set, for three days at most."""
    arguments = [urlsafe_base64_encode(str(person.pk).encode()), default_token_generator.make_token(person)]
    return settings.SITE_URL + reverse("set-password", args=arguments)
