from django.contrib.auth import views as auth
from django.urls import path

from . import pages
from .first_admin import has_admin

sign_in = auth.LoginView.as_view(template_name="accounts/sign_in.html", extra_context={"has_admin": has_admin})
set_password = auth.PasswordResetConfirmView.as_view(
    template_name="accounts/set_password.html", post_reset_login=True, success_url="/"
)

urlpatterns = [
    path("setup/<str:token>/", pages.create_first_admin, name="first-admin"),
    path("sign-in/", sign_in, name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("password/<uidb64>/<token>/", set_password, name="set-password"),
    path("account/", pages.account, name="account"),
    path("account/tokens/<int:token_id>/revoke/", pages.revoke_token, name="revoke-token"),
    path("people/", pages.people_list, name="people"),
]
