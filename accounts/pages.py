"""The pages for one's own account and password, and the admins' pages for people and the audit log."""

from copy import copy
from typing import Any
from unicodedata import normalize

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, PasswordResetForm
from django.contrib.auth.views import PasswordResetConfirmView
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_POST

from . import first_admin, people, tokens
from .access import SignedInRequest, for_admins, for_researchers
from .audit import record
from .forms import EditPersonForm, FirstAdminForm, PersonForm
from .mail import can_mail
from .models import AuditEvent, User
from .password_links import password_tokens
from .sign_in import forgive


@login_not_required
def create_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    """The page behind the one-time link: creates the first admin and signs that person in. A dead link gets 404."""
    if not first_admin.link_is_valid(token):
        advice = "It has expired, or this site already has an admin. Until it has one, each start prints a new link."
        return render(request, "accounts/dead_link.html", {"advice": advice}, status=404)
    form = FirstAdminForm(request.POST or None)
    if form.is_valid():
        given = form.cleaned_data
        admin = first_admin.create_first_admin(
            token=token, email=given["email"], name=given["name"], password=given["password1"]
        )
        login(request, admin)
        return redirect("home")
    return render(request, "accounts/first_admin.html", {"form": form})


@for_researchers
def account(request: SignedInRequest) -> HttpResponse:
    """Lists the researcher's API tokens. A POST makes a new one, which is shown only this once."""
    new_token = tokens.create_token(user=request.user) if request.method == "POST" else None
    return render(request, "accounts/account.html", {"new_token": new_token})


@require_POST
@for_researchers
def revoke_token(request: SignedInRequest, token_id: int) -> HttpResponse:
    """Revokes one of the researcher's own tokens."""
    tokens.revoke_token(user=request.user, token_id=token_id)
    return redirect("account")


@for_researchers
def change_password(request: SignedInRequest) -> HttpResponse:
    """Changes the researcher's password. This session goes on; the others and the API tokens end."""
    form = PasswordChangeForm(request.user, request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        record(request.user, "set password", request.user)
        messages.success(request, "Your password is changed, and your API tokens are revoked.")
        return redirect("account")
    return render(request, "accounts/set_password.html", {"form": form, "validlink": True})


@method_decorator(login_not_required, name="dispatch")
class SetPassword(PasswordResetConfirmView):
    """The page behind a password link: sets the password, lifts the limit on guesses and signs the person in."""

    template_name = "accounts/set_password.html"
    token_generator = password_tokens
    post_reset_login = True
    success_url = "/"

    def form_valid(self, form: Any) -> HttpResponse:
        record(form.user, "set password", form.user)
        forgive(form.user.email)
        return super().form_valid(form)


@login_not_required
def forgot_password(request: HttpRequest) -> HttpResponse:
    """Mails a password link. The page is the same whether or not the address has an account."""
    form = PasswordResetForm(request.POST or None)
    asked = form.is_valid()
    if asked:
        people.mail_password_link(form.cleaned_data["email"])
    return render(request, "accounts/forgot_password.html", {"form": form, "asked": asked, "can_mail": can_mail()})


def _staff() -> QuerySet[User]:
    return User.objects.exclude(role=User.Role.RATER).order_by("email")


@for_admins
def people_list(request: SignedInRequest) -> HttpResponse:
    """Lists the researchers and admins. A POST adds one, and shows the link for choosing a password."""
    form = PersonForm(request.POST or None)
    link = None
    if form.is_valid():
        person = people.add_person(by=request.user, **form.cleaned_data)
        link = people.new_password_link(by=request.user, person=person)
        form = PersonForm()
    return render(request, "accounts/people.html", {"form": form, "link": link, "people": _staff()})


@for_admins
def person_page(request: SignedInRequest, person_id: int) -> HttpResponse:
    """Edits or blocks a researcher or an admin, or makes a new password link for that person."""
    person = get_object_or_404(_staff(), pk=person_id)
    if "reset" in request.POST:
        link = people.new_password_link(by=request.user, person=person)
        sent = None
    else:
        link = None
        sent = request.POST or None
    form = EditPersonForm(sent, instance=copy(person))  # Validating writes to the instance.
    if form.is_valid():
        people.change_person(by=request.user, person=person, **form.cleaned_data)
        return redirect("people")
    return render(request, "accounts/person.html", {"form": form, "link": link, "person": person})


@for_admins
def audit_log(request: SignedInRequest) -> HttpResponse:
    """The audit log, newest first. `?search=` keeps the entries that hold those words in any column of text."""
    events = AuditEvent.objects.all()
    if words := request.GET.get("search"):
        found = Q()
        for form in ("NFC", "NFD"):  # An entry never changes, and may spell a file's name as a Mac does.
            for field in ("actor", "action", "subject", "detail"):
                found |= Q(**{f"{field}__icontains": normalize(form, words)})
        events = events.filter(found)
    return render(request, "accounts/audit.html", {"page": Paginator(events, 100).get_page(request.GET.get("page"))})
