"""Who is on a study's team, and what that lets them do."""

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from accounts.models import AuditEvent
from evaluation.design import studies
from evaluation.models import Study
from evaluation.raters.invitations import invite_rater
from tests import factories
from tests.markup import tight


def change_team(client, study, **fields):
    """Presses Add or Remove on the settings page, and returns the page that follows."""
    return client.post(f"/studies/{study.pk}/team/", fields, follow=True)


def team(study):
    return set(study.researchers.all())


@pytest.fixture
def teammate(researcher, colleague, draft):
    studies.set_teammate(by=researcher, study=draft, email=colleague.email, is_member=True)
    return colleague


def test_it_adds_a_teammate(signed_in, researcher, colleague, draft):
    page = change_team(signed_in, draft, email=colleague.email)
    assert team(draft) == {researcher, colleague}
    assert f'name="remove" value="{colleague.email}"' in tight(page)
    assert AuditEvent.objects.get(action="added teammate").detail == colleague.email


def test_it_ignores_case_and_spaces_in_the_address(signed_in, researcher, colleague, draft):
    change_team(signed_in, draft, email=f" {colleague.email.upper()} ")
    assert team(draft) == {researcher, colleague}


def test_it_adds_a_teammate_to_an_open_study(signed_in, researcher, colleague, study):
    change_team(signed_in, study, email=colleague.email)
    assert team(study) == {researcher, colleague}


def test_it_removes_a_teammate(signed_in, researcher, teammate, draft):
    change_team(signed_in, draft, remove=teammate.email)
    assert team(draft) == {researcher}
    assert AuditEvent.objects.get(action="removed teammate").detail == teammate.email


@pytest.mark.parametrize("fields", [{"email": "nobody@example.org"}, {"email": ""}, {"remove": "nobody@example.org"}])
def test_it_refuses_an_unknown_address(signed_in, researcher, draft, fields):
    assert "No researcher has that address." in change_team(signed_in, draft, **fields).text
    assert team(draft) == {researcher}


def test_it_refuses_the_address_of_a_rater(signed_in, researcher, study):
    invite_rater(by=researcher, study=study, email="nurse@example.org")
    assert "No researcher has that address." in change_team(signed_in, study, email="nurse@example.org").text
    assert team(study) == {researcher}


def test_it_refuses_to_remove_oneself(researcher, teammate, draft):
    assert "Ask a teammate to remove you." in change_team(teammate.client, draft, remove=teammate.email).text
    assert team(draft) == {researcher, teammate}


def test_a_teammate_cannot_remove_someone_who_shares_videos_through_the_study(researcher, teammate, draft):
    with pytest.raises(ValidationError, match="only an admin"):
        studies.set_teammate(by=teammate, study=draft, email=researcher.email, is_member=False)
    assert team(draft) == {researcher, teammate}


def test_an_admin_can_remove_someone_who_shares_videos_through_the_study(admin, researcher, teammate, draft):
    studies.set_teammate(by=admin, study=draft, email=researcher.email, is_member=False)
    assert team(draft) == {teammate}


def test_a_teammate_can_remove_the_founder_of_a_study_without_videos(researcher, teammate, draft):
    studies.change_study(by=researcher, study=draft, videos=[])
    change_team(teammate.client, draft, remove=researcher.email)
    assert team(draft) == {teammate}


def test_an_outsider_cannot_join_the_team(researcher, colleague, draft):
    assert change_team(colleague.client, draft, email=colleague.email).status_code == 404
    assert team(draft) == {researcher}


def test_a_teammate_finds_the_study_in_their_list(teammate, draft):
    assert f"/studies/{draft.pk}/" in teammate.client.get("/").text


def test_a_teammate_can_change_open_and_close_the_study(teammate, draft):
    studies.change_study(by=teammate, study=draft, name="Ours")
    studies.open_study(by=teammate, study=draft)
    closed = studies.close_study(by=teammate, study=draft)
    assert (closed.name, closed.status) == ("Ours", "closed")


def test_a_teammate_can_add_another(researcher, teammate, draft):
    third = factories.make_user()
    change_team(teammate.client, draft, email=third.email)
    assert team(draft) == {researcher, teammate, third}


def test_a_removed_teammate_no_longer_sees_the_study(signed_in, teammate, draft):
    assert draft.name in teammate.client.get(f"/studies/{draft.pk}/").text
    change_team(signed_in, draft, remove=teammate.email)
    assert teammate.client.get(f"/studies/{draft.pk}/").status_code == 404
    assert f"/studies/{draft.pk}/" not in teammate.client.get("/").text


@pytest.mark.parametrize(
    ("action", "arguments"),
    [
        (studies.change_study, {"name": "Mine"}),
        (studies.copy_study, {}),
        (studies.open_study, {}),
        (studies.close_study, {}),
        (studies.delete_study, {}),
        (studies.set_teammate, {"email": "nobody@example.org", "is_member": True}),
        (invite_rater, {}),
    ],
)
def test_an_outsider_can_take_no_action_on_the_study(colleague, draft, action, arguments):
    with pytest.raises(PermissionDenied):
        action(by=colleague, study=draft, **arguments)
    assert list(Study.objects.values_list("name", "status")) == [("A study", "draft")]
    assert draft.clips.count() == 2
