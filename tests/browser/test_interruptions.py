import pytest
from playwright.sync_api import expect

from .driving import PHONE, begin, choose, expect_saved, press


@pytest.fixture
def ward(site, new_page):
    study, links = site.open_study(site.videos, raters=2)

    def saved():
        ratings = site.get(f"ratings/?study={study}")["results"]
        return {(rating["rater"], rating["question"]): rating["value"] for rating in ratings if rating["clip"]}

    return begin(new_page(PHONE), links[0]), links, saved


def checked(page):
    return page.locator("input:checked").evaluate_all("inputs => inputs.map(input => input.name + input.value)")


def test_a_dropped_network_loses_nothing_and_says_so(ward):
    page, _, saved = ward
    page.context.set_offline(True)
    choose(page, visual_tone=2, background=3)
    expect(page.locator("#save-state")).to_have_text("2 not saved yet")
    assert saved() == {}
    page.context.set_offline(False)
    expect_saved(page)
    assert saved() == {("R01", "visual_tone"): 2, ("R01", "background"): 3}


def test_a_reload_keeps_an_answer_that_has_not_been_sent(ward):
    page, _, saved = ward
    page.route("**/api/v1/ratings/", lambda route: route.abort())
    choose(page, visual_tone=2)
    page.reload()
    expect(page.locator("input:checked")).to_have_value("2")
    page.unroute_all()
    expect_saved(page)
    assert saved() == {("R01", "visual_tone"): 2}


def test_an_expired_sign_in_keeps_her_answers_until_she_is_back(ward):
    page, links, saved = ward
    page.context.clear_cookies()
    choose(page, visual_tone=5)
    expect(page.locator("#save-problem")).to_contain_text("signed out")
    page.goto(links[0])
    press(page, "Continue")
    expect_saved(page)
    assert (saved(), checked(page)) == ({("R01", "visual_tone"): 5}, ["visual_tone5"])


def test_two_tabs_agree_and_a_late_device_does_not_undo_a_newer_answer(ward, new_page):
    page, links, saved = ward
    tab = page.context.new_page()
    tab.goto(page.url)
    choose(page, background=1)
    expect(tab.locator("input:checked")).to_have_value("1")
    expect_saved(page)

    page.context.set_offline(True)
    choose(page, background=2)
    other = new_page()
    other.goto(links[0])
    press(other, "Continue")
    choose(other, background=4)
    expect_saved(other)
    page.context.set_offline(False)
    expect_saved(page)
    assert saved() == {("R01", "background"): 4}


def test_a_shared_tablet_mixes_up_no_ones_answers(ward):
    page, links, saved = ward
    page.route("**/api/v1/ratings/", lambda route: route.abort())
    choose(page, visual_tone=1)
    second = begin(page.context.new_page(), links[1])
    page.unroute_all()
    assert checked(second) == []
    choose(second, visual_tone=5)
    expect_saved(second)
    expect(page.locator("#save-problem")).to_contain_text("signed out")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator(".who")).to_have_text("R02")
    assert saved() == {("R02", "visual_tone"): 5}

    page.goto(links[0])
    press(page, "Continue")
    expect_saved(page)
    assert saved() == {("R01", "visual_tone"): 1, ("R02", "visual_tone"): 5}
