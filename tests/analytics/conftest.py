"""Studies that the tests of several of analytics' packages share."""

import pytest
from django.db import transaction
from django.test import Client

from tests import factories

from . import studies

pytest.register_assert_rewrite("tests.analytics.downloading")


@pytest.fixture
def ten_clips(researcher):
    """A study of TEN_CLIPS, with imported labels and no raters."""
    return factories.make_study(researcher, studies.labelled_videos(researcher, studies.TEN_CLIPS))


@pytest.fixture
def two_profiles(researcher):
    """A study of four clips that "야간 v1" gets right, and TEN_CLIPS under "paper"."""
    right = studies.labelled_videos(researcher, [("alarm", True), ("quiet", False)] * 2, profile="야간 v1")
    return factories.make_study(researcher, right + studies.labelled_videos(researcher, studies.TEN_CLIPS))


@pytest.fixture
def tied_study(researcher):
    """See `studies.make_tied_study`."""
    return studies.make_tied_study(researcher)


@pytest.fixture(scope="module")
def owner(django_db_setup, django_db_blocker):
    """A researcher, signed in as `owner.client`, whose rows last until the module ends.

    They are in a transaction that stays open, so every test of the module needs `django_db` without `transaction`.
    """
    with django_db_blocker.unblock(), transaction.atomic():
        person = factories.make_user()
        person.client = Client()
        person.client.force_login(person)
        yield person
        transaction.set_rollback(True)


@pytest.fixture(scope="module")
def paper_study(owner):
    """See `studies.make_paper_study`."""
    return studies.make_paper_study(owner)


@pytest.fixture(scope="module")
def shared_clips(owner):
    """See `studies.make_study_with_shared_clips`."""
    return studies.make_study_with_shared_clips(owner)
