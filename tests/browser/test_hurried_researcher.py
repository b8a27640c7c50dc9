"""What a researcher has typed or ticked stays, and nothing happens twice."""

import pytest
from playwright.sync_api import expect

from tests.clips import noise_clip

from .driving import Ward, double_tap, press, sign_in


@pytest.fixture
def page(site, new_page):
    return sign_in(new_page(), site)


@pytest.fixture
def draft(site):
    return site.post("studies/", name="A draft", videos=site.videos)["id"]


def test_open_study_waits_for_an_unsaved_consent_text(site, page, draft):
    page.goto(f"{site.url}/studies/{draft}/settings/")
    page.get_by_label("Consent text").fill("Our own text.")
    press(page, "Open study")
    expect(page.get_by_role("alert")).to_contain_text("not saved")
    assert site.get(f"studies/{draft}/")["status"] == "draft"
    press(page, "Save")
    press(page, "Open study")
    expect(page.get_by_role("heading", name="Invite nurses")).to_be_visible()
    assert site.get(f"studies/{draft}/")["consent_text"] == "Our own text."


@pytest.mark.parametrize(
    ("path", "mine", "theirs"),
    [
        ("studies/{draft}/settings/", "#id_name", "#id_consent_text"),
        ("studies/{draft}/questionnaire/", "#id_background-text", "#id_general-cannot_judge"),
        ("library/{video}/edit/", "#id_generator", "#id_prompt"),
    ],
)
def test_a_stale_copy_undoes_nothing(site, page, draft, path, mine, theirs):
    url, other = f"{site.url}/{path.format(draft=draft, video=site.videos[0])}", page.context.new_page()
    for tab in (page, other):
        tab.goto(url)
        tab.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
    for tab, field, text in ((other, theirs, "Theirs"), (page, mine, "Mine")):
        tab.locator(field).fill(text)
        with tab.expect_navigation():
            press(tab, "Save")
    page.goto(url)
    assert [page.locator(field).input_value() for field in (mine, theirs)] == ["Mine", "Theirs"]


def test_a_refused_address_stays_in_its_box(site, page, draft):
    page.goto(f"{site.url}/studies/{draft}/settings/")
    page.get_by_label("A teammate's email").fill("nobody@example.org")
    press(page, "Add")
    expect(page.get_by_text("No researcher has that address")).to_be_visible()
    expect(page.get_by_label("A teammate's email")).to_have_value("nobody@example.org")


def test_a_double_click_makes_one_token(site, page):
    press(page, "Account")
    before = page.get_by_role("button", name="Revoke").count()
    double_tap(page, page.get_by_role("button", name="Create a token"))
    page.goto(f"{site.url}/account/")
    expect(page.get_by_role("button", name="Revoke")).to_have_count(before + 1)


def test_a_double_click_makes_one_invitation(site, page):
    study = Ward(site).study
    page.goto(f"{site.url}/studies/{study}/")
    double_tap(page, page.get_by_role("button", name="Invite"))
    expect(page.get_by_text("Invited: 1.")).to_be_visible()
    assert site.get(f"studies/{study}/raters/")["count"] == 3


def test_save_profile_says_when_the_network_is_down_and_then_saves_once(site, page):
    page.goto(f"{site.url}/profiles/stable/")
    page.get_by_label("Save as").fill("Strict")
    page.context.set_offline(True)
    press(page, "Save profile")
    expect(page.locator("#problem")).to_contain_text("nothing was saved")
    page.context.set_offline(False)
    page.locator("#profile").evaluate("form => { form.requestSubmit(); form.requestSubmit(); }")
    expect(page.get_by_role("link", name="Strict v1")).to_be_visible()
    assert site.get("profiles/")["count"] == 1


def test_a_tick_stays_when_its_video_finishes(site, page, tmp_path):
    for worker in (workers := site.processes("worker")):
        worker.suspend()
    try:
        site.upload(noise_clip(tmp_path / "late.mp4"))
        page.goto(f"{site.url}/library/?search=late")
        page.get_by_label("Select late.mp4").check()
    finally:
        for worker in workers:
            worker.resume()
    expect(page.locator(".tile .tags")).to_be_visible()
    expect(page.get_by_label("Select late.mp4")).to_be_checked()


def test_deciding_a_tie_moves_nothing(site, page):
    page.goto(f"{site.url}/studies/{site.populate(clips=12, raters=2)}/report/adjudication/")
    titles, yes = page.locator(".tiles h3").all_inner_texts(), page.get_by_role("button", name="Yes").nth(4)
    yes.scroll_into_view_if_needed()
    place = yes.bounding_box()
    yes.click()
    expect(yes).to_have_attribute("aria-pressed", "true")
    page.wait_for_load_state()
    assert (page.locator(".tiles h3").all_inner_texts(), yes.bounding_box()) == (titles, place)
