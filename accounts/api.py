"""The endpoint that gives API tokens."""

from django.core.exceptions import ValidationError
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from .sign_in import SignInForm
from .tokens import create_token


# An email address and a password go in, and the new token comes out.
class TokenSerializer(serializers.Serializer):
    email = serializers.EmailField(write_only=True)
    password = serializers.CharField(write_only=True, trim_whitespace=False)
    token = serializers.CharField(read_only=True)


class TokenView(GenericAPIView):
    """Exchange an email address and password for a new API token."""

    authentication_classes = ()
    permission_classes = ()
    serializer_class = TokenSerializer

    # It uses the sign-in page's form, so that both share one limit on guesses.
    def post(self, request: Request) -> Response:
        given = self.get_serializer(data=request.data)
        given.is_valid(raise_exception=True)
        credentials = {"username": given.validated_data["email"], "password": given.validated_data["password"]}
        form = SignInForm(request._request, credentials)
        if not form.is_valid():
            raise ValidationError([message for errors in form.errors.values() for message in errors])
        return Response({"token": create_token(user=form.get_user())})
