"""API tokens. Only their hashes are stored, so a copy of the database opens nothing."""

import hashlib
import secrets

from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from .access import require_researcher
from .audit import record
from .models import ApiToken, User


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def create_token(*, user: User) -> str:
    """Makes a token and returns its text, which cannot be had again. Raises PermissionDenied for a rater."""
    require_researcher(user)
    token = f"aura_{secrets.token_urlsafe(32)}"
    stored = ApiToken.objects.create(user=user, digest=_digest(token), prefix=token[:10])
    record(user, "created token", stored)
    return token


def revoke_token(*, user: User, token_id: int) -> None:
    """Deletes the user's token with this id. It does nothing if the user has no such token."""
    for token in user.api_tokens.filter(pk=token_id):
        record(user, "revoked token", token)
        token.delete()


class ApiTokenAuthentication(TokenAuthentication):
    """Authenticates by `Authorization: Token …`. It refuses an unknown or revoked token, and a blocked user's."""

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = ApiToken.objects.select_related("user").filter(digest=_digest(key), user__is_active=True).first()
        if token is None:
            raise AuthenticationFailed("This token is unknown or revoked.")
        return token.user, token
