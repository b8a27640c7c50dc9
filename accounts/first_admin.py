"""The one-time link that creates a site's first admin. It stops working once there is one."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse

from .audit import record
from .models import User

LIFETIME = timedelta(days=1)
SALT = "first-admin"


def has_admin() -> bool:
    """Whether the site has an admin, even a blocked one."""
    return User.objects.filter(role=User.Role.ADMIN).exists()


def first_admin_link() -> str | None:
    """A new link, good for LIFETIME, or None if the site has an admin."""
    if has_admin():
        return None
    return settings.SITE_URL + reverse("first-admin", args=[signing.dumps(1, salt=SALT)])


def announce_first_admin() -> None:
    """Prints a new link, unless the site has an admin."""
    if link := first_admin_link():
        print(f"Create the first admin at this one-time link:\n\n    {link}\n", flush=True)


def link_is_valid(token: str) -> bool:
    """Whether the token is genuine and has not expired, and the site still has no admin."""
    try:
        signing.loads(token, salt=SALT, max_age=LIFETIME)
    except signing.BadSignature:
        return False
    return not has_admin()


@transaction.atomic
def create_first_admin(*, token: str, email: str, name: str, password: str) -> User:
    """Creates and returns the admin. Raises PermissionDenied if the link is not valid."""
    if not link_is_valid(token):
        raise PermissionDenied
    admin = User.objects.create_superuser(email, password, name=name)
    record(admin, "became the first admin", admin)
    return admin
