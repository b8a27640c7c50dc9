import pytest

from processing.models import SavedProfile
from processing.runs.profiles import save_profile


@pytest.fixture
def profile(researcher):
    return save_profile(by=researcher, name="Strict", values={"method": "paper"})


def test_a_deleted_profile_is_no_longer_listed(signed_in, profile):
    signed_in.post(f"/profiles/{profile.pk}/delete/")
    assert signed_in.get("/api/v1/profiles/").json()["count"] == 0


def test_a_deleted_profiles_version_is_not_used_again(signed_in, researcher, profile):
    signed_in.post(f"/profiles/{profile.pk}/delete/")
    assert save_profile(by=researcher, name="Strict", values={"method": "paper"}).version == 2


def test_its_owner_deletes_a_profile(signed_in, profile):
    assert signed_in.delete(f"/api/v1/profiles/{profile.pk}/").status_code == 204
    assert SavedProfile.objects.get().is_deleted


def test_a_colleague_cannot_delete_a_profile(colleague, profile):
    assert colleague.client.delete(f"/api/v1/profiles/{profile.pk}/").status_code == 404
    assert not SavedProfile.objects.get().is_deleted
