"""Named, versioned profiles: the two that are built in, and those that researchers save."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max, QuerySet

from accounts.access import require_researcher
from accounts.audit import record
from accounts.models import User

from ..jobs.kinds import VideoJob
from ..models import Job, Run, SavedProfile
from ..vision.alarms.profiles import PROFILE_CLASSES, BadProfile, Profile, parse_profile


@dataclass(frozen=True)
class NamedProfile:
    """A profile's values with the name that users know it by, whether it is built in or saved."""

    key: str  # a built-in's name or a saved profile's id
    title: str
    values: dict[str, Any]
    saved: SavedProfile | None = None

    @classmethod
    def from_job(cls, job: Job) -> NamedProfile:
        """The profile that a job for a video was queued with."""
        arguments = VideoJob.of(job)
        return cls("", arguments.name, arguments.values)

    @classmethod
    def from_run(cls, run: Run) -> NamedProfile:
        """The profile that a run was made with."""
        return cls("", run.profile_name, run.profile_values)


def saved_profiles(user: User) -> QuerySet[SavedProfile]:
    """The versions that the user has saved and not deleted. An admin gets everyone's."""
    profiles = SavedProfile.objects if user.is_admin else user.profiles
    return profiles.filter(is_deleted=False)


def profiles_of(user: User | None) -> list[NamedProfile]:
    """The profiles that the user can choose, with the built-in ones first. A command, as None, gets only those."""
    built_in = [NamedProfile(name, name, method().model_dump(mode="json")) for name, method in PROFILE_CLASSES.items()]
    saved = saved_profiles(user) if user else []
    return built_in + [NamedProfile(str(profile.pk), str(profile), profile.values, profile) for profile in saved]


def find_profile(user: User | None, key: str) -> NamedProfile:
    """The user's profile with this key. Raises ValidationError if there is none."""
    for profile in profiles_of(user):
        if profile.key == key:
            return profile
    raise ValidationError(
        f"There is no such profile. Give {' or '.join(PROFILE_CLASSES)}, or the id of one that you saved."
    )


def checked_profile(values: object) -> Profile:
    """The values as a Profile. Raises ValidationError with what is wrong with them."""
    try:
        return parse_profile(values)
    except BadProfile as error:
        raise ValidationError(str(error)) from error


@transaction.atomic
def save_profile(*, by: User, name: str, values: object) -> SavedProfile:
    """Saves a profile and returns it. Under a name that the researcher has used before, this adds a version.

    Refuses a built-in profile's name, and values that make no profile.
    """
    require_researcher(by)
    if name.casefold() in PROFILE_CLASSES:
        raise ValidationError(f"“{name}” is built in. Give your profile a name of its own.")
    owner = User.objects.select_for_update().get(pk=by.pk)
    last = owner.profiles.filter(name=name).aggregate(last=Max("version"))["last"] or 0
    saved = owner.profiles.create(name=name, version=last + 1, values=checked_profile(values).model_dump(mode="json"))
    record(by, "saved profile", saved)
    return saved


@transaction.atomic
def delete_profile(*, by: User, profile: SavedProfile) -> None:
    """Takes this version out of every list. Runs that were made with it keep its values."""
    if saved_profiles(by).filter(pk=profile.pk).update(is_deleted=True):
        record(by, "deleted profile", profile)
