"""The addresses of signing in, passwords, one's own account and the admins' pages."""

from django.contrib.auth import views as auth
from django.urls import path

from . import pages
from .first_admin import has_admin
from .sign_in import SignInForm

sign_in = auth.LoginView.as_view(
    template_name="accounts/sign_in.html", authentication_form=SignInForm, extra_context={"has_admin": has_admin}
)

urlpatterns = [
    path("setup/<str:token>/", pages.create_first_admin, name="first-admin"),
    path("sign-in/", sign_in, name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("password/", pages.forgot_password, name="forgot-password"),
    path("password/<uidb64>/<token>/", pages.SetPassword.as_view(), name="set-password"),
    path("account/", pages.account, name="account"),
    path("account/password/", pages.change_password, name="change-password"),
    path("account/tokens/<int:token_id>/revoke/", pages.revoke_token, name="revoke-token"),
    path("people/", pages.people_list, name="people"),
    path("people/<int:person_id>/", pages.person_page, name="person"),
    path("people/audit/", pages.audit_log, name="audit"),
]
