"""A link can expire, be revoked and be renewed."""

from datetime import timedelta

import pytest
from django.utils import timezone

from evaluation.models import Participant
from evaluation.raters import invitations
from evaluation.raters.invitations import invitation_link, invite_rater


@pytest.fixture
def rater(researcher, study):
    return invite_rater(by=researcher, study=study)


def test_it_refuses_an_expired_link(client, rater):
    link = invitation_link(rater)
    Participant.objects.update(link_expires_at=timezone.now() - timedelta(seconds=1))
    refused = client.post(link)
    assert refused.status_code == 404
    assert "It has expired or was replaced." in refused.text


def test_it_refuses_a_revoked_link(client, researcher, rater):
    link = invitation_link(rater)
    invitations.revoke_link(by=researcher, participant=rater)
    assert client.post(link).status_code == 404


def test_revoking_signs_the_rater_out(client, researcher, rater):
    client.post(invitation_link(rater))
    invitations.revoke_link(by=researcher, participant=rater)
    assert client.get(f"/rate/{rater.study_id}/").url.startswith("/sign-in/")


@pytest.mark.parametrize("was_revoked", [False, True])
def test_a_renewed_link_replaces_the_old_one(client, researcher, rater, was_revoked):
    old_link = invitation_link(rater)
    if was_revoked:
        invitations.revoke_link(by=researcher, participant=rater)
    invitations.renew_link(by=researcher, participant=rater)
    assert [client.get(link).status_code for link in (old_link, invitation_link(rater))] == [404, 200]


def test_renewing_leaves_the_rater_signed_in(client, researcher, rater):
    client.post(invitation_link(rater))
    invitations.renew_link(by=researcher, participant=rater)
    assert client.get(f"/rate/{rater.study_id}/").url == f"/rate/{rater.study_id}/consent/"
