"""Admins add researchers and other admins. Raters come in through a study's invitations."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F

from .access import require_admin
from .audit import record
from .mail import mail
from .models import User
from .password_links import end_password_links, password_link
from .sign_in import may_try


@transaction.atomic
def add_person(*, by: User, email: str, name: str, role: str) -> User:
    """Adds and returns a researcher or an admin, with no password yet.

    Raises PermissionDenied unless `by` is an admin.
    """
    require_admin(by)
    person = User.objects.create_user(email, name=name, role=role)
    record(by, "added person", person, f"{email}, {role}")
    return person


@transaction.atomic
def change_person(*, by: User, person: User, email: str, name: str, role: str, is_active: bool) -> None:
    """Changes a person's details. Blocking also ends that person's sessions, password links and API tokens.

    Raises PermissionDenied unless `by` is an admin, and ValidationError if admins would demote or block themselves.
    """
    require_admin(by)
    if person == by and not (is_active and role == User.Role.ADMIN):
        raise ValidationError("You cannot demote or block yourself; that could leave the site without an admin.")
    User.objects.filter(pk=person.pk).update(email=email.lower(), name=name, role=role, is_active=is_active)
    if not is_active:
        # For good: letting the person in again must not bring back what a stranger may hold.
        ended = {name: F(name) + 1 for name in ("session_version", "link_version")}
        User.objects.filter(pk=person.pk).update(**ended)
        person.api_tokens.all().delete()
    record(by, "changed person", person, f"{email}, {role}, {'active' if is_active else 'blocked'}")


@transaction.atomic
def new_password_link(*, by: User, person: User) -> str:
    """Returns a new password link for the person. Raises PermissionDenied unless `by` is an admin.

    The person's older links and API tokens stop working at once, and the sessions when the link has been used.
    """
    require_admin(by)
    end_password_links(person)
    person.api_tokens.all().delete()
    record(by, "made password link", person)
    return password_link(person)


def mail_password_link(email: str) -> None:
    """Mails a password link, if the address has an active account and has not asked too often.

    It says nothing of whether the address has an account. Anyone can ask, so it ends no other link.
    """
    person = User.objects.filter(email=email.lower(), is_active=True).first()
    if may_try(f"reset {email}") and person:
        link = password_link(person)
        text = f"Choose a new password here:\n\n{link}\n\nIf you did not ask for one, ignore this."
        mail(to=str(person.email), subject="Your AURA password", text=text)
