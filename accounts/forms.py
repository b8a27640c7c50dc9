"""The forms that add and edit researchers and admins."""

from django import forms
from django.contrib.auth.forms import BaseUserCreationForm

from .edit_form import EditForm
from .models import User


class FirstAdminForm(BaseUserCreationForm):
    """The first admin's name, address and password."""

    class Meta:
        model = User
        fields = ["name", "email"]


class PersonForm(forms.ModelForm):
    """A new researcher or admin. It has no password, which that person chooses through a link."""

    role = forms.ChoiceField(
        choices=[(role.value, role.label) for role in (User.Role.RESEARCHER, User.Role.ADMIN)],
        help_text="Researchers see their own videos and studies. Admins see everything and manage people.",
    )

    class Meta:
        model = User
        fields = ["name", "email", "role"]


class EditPersonForm(EditForm, PersonForm):
    """An existing researcher or admin, who can also be blocked."""

    class Meta(PersonForm.Meta):
        fields = [*PersonForm.Meta.fields, "is_active"]
