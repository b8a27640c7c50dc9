"""Every route, with real ids from one study, as each kind of person who is not its researcher."""

import re

import pytest
from django.apps import apps
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from accounts.tokens import create_token
from processing.library.prompts import make_prompts
from processing.runs.profiles import save_profile
from tests import factories

pytestmark = pytest.mark.slow

SECRET = "Secret name"
PUBLIC = {"healthz", "sign-in", "sign-out", "api-token", "first-admin", "set-password", "forgot-password", "invitation"}
# What any researcher may open: these show only the researcher's own things, or nothing of a study.
ANY_RESEARCHERS = {
    "account",
    "add-demo",
    "agreement",
    "api-profile-list",
    "api-rating-list",
    "api-run-list",
    "api-schema",
    "api-study-list",
    "api-upload-list",
    "api-video-list",
    "change-password",
    "composition",
    "delete-selection",
    "edit-selection",
    "home",
    "import",
    "import-data-set",
    "import-table",
    "library",
    "new-study",
    "planner",
    "profiles",
    "prompts",
    "reprocess-selection",
    "revoke-token",
    "scene-models",
    "screening",
    "sign-off",
    "sign-off-selection",
}
A_RATERS_OWN = {"home", "rate", "rate-stage", "consent", "consent-copy", "participation"}
ADMINS_ONLY = {"people", "person", "audit", "status"}


def routes(patterns=None, inherited=()):
    """Yields each route's name, with the names of its parameters."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, [*inherited, *pattern.pattern.regex.groupindex])
        else:
            yield pattern.name, [*inherited, *pattern.pattern.regex.groupindex]


@pytest.fixture
def world(researcher):
    """A study with one of everything, and by its name each route's address for that study."""
    video = factories.make_video(researcher, name=SECRET)
    study = factories.make_study(researcher, [video])
    study.name = SECRET
    study.save()
    rater = factories.make_rater(study)
    step = rater.steps.exclude(clip=None).first()
    factories.answer(step, visual_tone=4)
    create_token(user=researcher)
    profile = save_profile(by=researcher, name=SECRET, values={"method": "paper"})
    upload = researcher.uploads.create(name=SECRET, size_bytes=9, options={})
    ids = {
        "video_id": video.pk,
        "study_id": study.pk,
        "step_id": step.pk,
        "step": step.pk,
        "stage": step.stage,
        "token_id": researcher.api_tokens.get().pk,
        "rater_id": rater.pk,
        "person_id": researcher.pk,
        "prompt_id": make_prompts(by=researcher, text=SECRET, slots={}, count=1)[0].pk,
        "run_id": video.latest_run_id,
        "kind": "csv",
        "key": profile.pk,
        "token": "guess",
        "uidb64": "MQ",
    }
    keys = {
        "video": video.pk,
        "run": video.latest_run_id,
        "study": study.pk,
        "report": study.pk,
        "profile": profile.pk,
        "upload": upload.pk,
    }

    def url(name, parameters):
        given = ids | {"pk": keys.get(name.split("-")[1])} if "pk" in parameters else ids
        return reverse(name, kwargs={parameter: given[parameter] for parameter in parameters})

    return study, {name: url(name, parameters) for name, parameters in routes()}


def stored_rows():
    models = [
        model for model in apps.get_models() if model._meta.app_label in ("processing", "evaluation", "analytics")
    ]
    rows = {model: list(model.objects.values()) for model in models if model.__name__ != "Job"}
    return rows, apps.get_model("accounts", "User").objects.count()


def walk(user, urls, allowed, *, may_see_name=()):
    """Asserts that no method on any address changes or shows anything, and that all but the `allowed` refuse."""
    for name, url in urls.items():
        for method in ("get", "post", "put", "patch", "delete"):
            client = Client()
            if user:
                client.force_login(user)
            before = stored_rows()
            response = getattr(client, method)(url, content_type="application/json")
            where = f"{method.upper()} {name}: {response.status_code}"
            assert response.status_code < 500, where
            assert stored_rows() == before, where
            assert not response.streaming, where
            assert name in may_see_name or SECRET.encode() not in response.content, where
            if name not in PUBLIC | allowed:
                to_sign_in = response.status_code == 302 and response.url.startswith(reverse("sign-in"))
                is_refused_input = (name, method, response.status_code) == ("api-rating-list", "post", 400)
                assert to_sign_in or is_refused_input or response.status_code in (401, 403, 404, 405), where


def test_an_anonymous_visitor_gets_nothing(world):
    walk(None, world[1], set())


def test_a_rater_gets_only_a_raters_pages(world):
    study, urls = world
    del urls["withdraw"]  # It is the rater's to use, and would end the walk.
    walk(factories.make_rater(study).user, urls, A_RATERS_OWN, may_see_name=A_RATERS_OWN)


def test_another_studys_rater_gets_nothing_of_this_one(world):
    walk(factories.make_rater(factories.make_study(factories.make_user())).user, world[1], {"home"})


def test_another_studys_researcher_gets_nothing_of_this_one(world, researcher):
    outsider = factories.make_user()
    factories.make_study(outsider)
    walk(outsider, world[1], ANY_RESEARCHERS)
    assert researcher.api_tokens.exists()


def test_the_apis_lists_hold_only_the_callers_own(world, client):
    outsider = factories.make_user()
    factories.make_study(outsider)
    client.force_login(outsider)
    assert client.get("/api/v1/ratings/").json()["count"] == 0
    assert client.get("/api/v1/runs/").json()["count"] == 2


def test_the_walk_uses_addresses_that_work_for_a_teammate(world, client):
    study, urls = world
    teammate = factories.make_user()
    study.researchers.add(teammate)
    client.force_login(teammate)
    raters_only = re.compile(r"rate|step-video|api-rating-sheet|consent|participation|practice-video")
    # The factory's run has no landmarks or boxes to read, and a profile or an upload is its owner's alone.
    skipped = (
        PUBLIC
        | ADMINS_ONLY
        | {"api-run-frames", "api-run-scene", "scene-download"}
        | {"profile", "api-profile-detail", "api-upload-detail"}
    )
    statuses = {
        name: client.get(url).status_code
        for name, url in urls.items()
        if name not in skipped and not raters_only.match(name)
    }
    assert {name: status for name, status in statuses.items() if status not in (200, 405)} == {}
