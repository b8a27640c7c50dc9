"""Users, their API tokens, failed sign-ins and the audit log."""

from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models, transaction
from django.utils import timezone


class UserManager(BaseUserManager["User"]):
    """Creates and finds users by email address, which is always stored in lower case."""

    def get_by_natural_key(self, username: str | None) -> User:
        return self.get(email=(username or "").strip().lower())

    def create_user(self, email: str | None = None, password: str | None = None, **fields: Any) -> User:
        """Saves and returns a new user. One without a password cannot sign in with any."""
        user = self.model(email=email.lower() if email else None, **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, email: str, password: str | None = None, **fields: Any) -> User:
        """Saves and returns a new admin."""
        return self.create_user(email, password, role=User.Role.ADMIN, **fields)


class User(AbstractBaseUser):
    """An admin, a researcher or a rater."""

    class Role(models.TextChoices):
        """What a user may do across the site."""

        ADMIN = "admin"
        RESEARCHER = "researcher"
        RATER = "rater"

    # Raters have none: each invitation is its own account, so no link can open someone else's.
    email = models.EmailField(unique=True, null=True)  # noqa: DJ001
    name = models.CharField(max_length=150, blank=True)
    role = models.CharField(max_length=12, choices=Role, default=Role.RATER)
    is_active = models.BooleanField("can sign in", default=True)
    # Raising one ends all of the user's sessions, or all of the user's password links.
    session_version = models.PositiveIntegerField(default=0)
    link_version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    _password: str | None  # Django keeps a new password here until it is saved.

    objects: ClassVar[UserManager] = UserManager()
    USERNAME_FIELD = EMAIL_FIELD = "email"

    def __str__(self) -> str:
        return self.name or self.email or "Rater"

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Saves the user. A new password, however set, revokes the API tokens: whoever knew the old could make them."""
        has_new_password = self._password is not None and self.pk is not None
        with transaction.atomic():
            super().save(*args, **kwargs)
            if has_new_password:
                self.api_tokens.all().delete()

    def get_session_auth_hash(self) -> str:
        """Django's hash with `session_version` added, so that raising the version ends every session."""
        digest = super().get_session_auth_hash()
        return f"{digest}-{self.session_version}" if self.session_version else digest

    def clean(self) -> None:
        self.email = self.email.lower() if self.email else None

    @property
    def is_admin(self) -> bool:
        """Whether the user may see everything and manage people."""
        return self.role == self.Role.ADMIN

    @property
    def is_researcher(self) -> bool:
        """Whether the user is a researcher or an admin, since admins can do all that researchers can."""
        return self.role != self.Role.RATER


class ApiToken(models.Model):
    """A researcher's key to the API. Only its SHA-256 and its first characters are stored."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    digest = models.CharField(max_length=64, unique=True)
    prefix = models.CharField(max_length=12)  # lets its owner tell tokens apart
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.prefix}…"


class FailedSignIn(models.Model):
    """One recent try that counts towards an address's limit. `sign_in` deletes it if the try succeeds."""

    # Hashed, because people sometimes type their password where the address goes.
    email_digest = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Failed sign-in at {self.at}"


class AuditEvent(models.Model):
    """One entry of the audit log. It never holds an answer or a rater's name.

    Triggers in the database refuse to change or delete one.
    """

    at = models.DateTimeField(default=timezone.now)
    actor = models.CharField(max_length=254)
    action = models.CharField(max_length=60)
    subject = models.CharField(max_length=300)
    subject_id = models.CharField(max_length=40)
    detail = models.TextField(blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.actor} {self.action} {self.subject}"
