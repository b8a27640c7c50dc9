"""Inviting raters from a pasted list, after a look at what was understood, and mailing their links."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, for_researchers
from accounts.mail import Delivery, can_mail

from ..models import Participant, Study
from ..raters import invitations
from ..raters.pasted_people import Person, people_in
from .studies import managed_study, refusals_as_messages

MOST_AT_ONCE = 500  # people
LONGEST_LIST = 100_000  # characters


class InviteeForm(forms.Form):
    """One row of the preview: a person whom the researcher can correct, and tick or untick."""

    use_required_attribute = False
    is_wanted = forms.BooleanField(label="Invite", required=False)
    name = forms.CharField(max_length=150, required=False, widget=forms.TextInput({"placeholder": "No name"}))
    email = forms.EmailField(required=False, widget=forms.EmailInput({"placeholder": "No address"}))

    def __init__(self, data: Any, *, number: int, taken: dict[str, str]) -> None:
        """`taken` has the addresses that cannot be used, each with the reason. This row's own is added to it."""
        super().__init__(data, prefix=str(number))
        self.is_ticked = bool(self["is_wanted"].data)
        email = str(self["email"].data or "").strip().lower()
        if self.is_ticked and email:
            if email in taken:
                self.add_error("email", taken[email])
            taken.setdefault(email, "This address is in the list twice.")


def _as_form_data(people: list[Person]) -> dict[str, Any]:
    """The people as the preview's rows would send them, with all but the headings ticked."""
    data: dict[str, Any] = {}
    for number, person in enumerate(people):
        row = {"is_wanted": not person.is_heading, "name": person.name, "email": person.email}
        data |= {f"{number}-{field}": value for field, value in row.items()}
    return data


def _rows(study: Study, data: Any, count: int) -> list[InviteeForm]:
    """The preview's rows. A ticked one has an error if its address is invited already or is in an earlier row."""
    invited = study.participants.exclude(email="").values_list("email", flat=True)
    taken = {email.lower(): "This address is already invited." for email in invited}
    return [InviteeForm(data, number=number, taken=taken) for number in range(count)]


@require_POST
@for_researchers
def invite(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Previews a pasted list, or invites the people of a preview. An empty list makes one link without a name."""
    study = managed_study(request, study_id)
    if "rows" in request.POST:
        return _invite_previewed(request, study)
    pasted = request.POST.get("people", "")
    if not pasted.strip():
        return _invite_and_mail(request, study, [Person("", "")])
    people = _read_list(pasted)
    return _preview(request, study, _rows(study, _as_form_data(people), len(people)))


def _read_list(pasted: str) -> list[Person]:
    """The people in a pasted list. Refuses too many, and too long a text without reading it."""
    if len(pasted) <= LONGEST_LIST:
        people = people_in(pasted)
        if len(people) <= MOST_AT_ONCE:
            return people
    raise ValidationError(f"Invite at most {MOST_AT_ONCE} at a time, in at most {LONGEST_LIST:,} characters.")


def _preview(request: SignedInRequest, study: Study, rows: list[InviteeForm]) -> HttpResponse:
    has_problems = any(row.errors for row in rows if row.is_ticked)
    context = {"study": study, "rows": rows, "has_problems": has_problems, "can_mail": can_mail()}
    return render(request, "evaluation/invite.html", context)


def _invite_previewed(request: SignedInRequest, study: Study) -> HttpResponse:
    """Invites the ticked rows. If one has an error or the study refuses, shows the preview again as it was typed."""
    count = forms.IntegerField(max_value=MOST_AT_ONCE).clean(request.POST["rows"])
    rows = _rows(study, request.POST, count)
    ticked = [row for row in rows if row.is_ticked]
    if all(row.is_valid() for row in ticked):
        people = [Person(row.cleaned_data["name"], row.cleaned_data["email"]) for row in ticked]
        with refusals_as_messages(request):
            return _invite_and_mail(request, study, people)
    return _preview(request, study, rows)


def _invite_and_mail(request: SignedInRequest, study: Study, people: list[Person]) -> HttpResponse:
    raters = invitations.invite_raters(by=request.user, study=study, people=people)
    messages.success(request, f"Invited: {len(raters)}.")
    if can_mail():
        mail_all(request, raters)
    return redirect("study", study.pk)


def mail_all(request: SignedInRequest, raters: Iterable[Participant]) -> None:
    """Mails each rater who can be mailed their link, and tells the researcher how that went."""
    due = list(filter(invitations.can_be_mailed, raters))
    sent = 0
    refused = []
    for rater in due:
        delivery = invitations.mail_link(rater)
        if delivery is Delivery.NO_SERVER:  # The rest would each wait out the same timeout.
            messages.error(request, f"The mail server took {sent} of {len(due)} messages. Copy the other links below.")
            break
        if delivery is Delivery.SENT:
            sent += 1
        else:
            refused.append(rater.email)
    else:
        messages.success(request, f"Messages sent: {sent}.")
    if refused:
        messages.error(request, f"The mail server refused these addresses: {', '.join(refused)}.")


@require_POST
@for_researchers
def remind(request: SignedInRequest, study_id: UUID) -> HttpResponse:
    """Mails the link to every rater who has not finished."""
    mail_all(request, managed_study(request, study_id).participants.all())
    return redirect("study", study_id)
