from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from . import first_admin, people, tokens
from .access import SignedInRequest, for_admins, for_researchers
from .forms import FirstAdminForm, PersonForm
from .models import User


@login_not_required
def create_first_admin(request: HttpRequest, token: str) -> HttpResponse:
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
    new_token = tokens.create_token(user=request.user) if request.method == "POST" else None
    return render(request, "accounts/account.html", {"new_token": new_token})


@require_POST
@for_researchers
def revoke_token(request: SignedInRequest, token_id: int) -> HttpResponse:
    tokens.revoke_token(user=request.user, token_id=token_id)
    return redirect("account")


@for_admins
def people_list(request: SignedInRequest) -> HttpResponse:
    form, link = PersonForm(request.POST or None), None
    if form.is_valid():
        link = people.password_link(people.add_person(by=request.user, **form.cleaned_data))
        form = PersonForm()
    staff = User.objects.exclude(role=User.Role.RATER).order_by("email")
    return render(request, "accounts/people.html", {"form": form, "link": link, "people": staff})
