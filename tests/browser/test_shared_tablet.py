"""Two nurses on one tablet, online and offline."""

import pytest
from playwright.sync_api import expect

from tests.live_site import wait_for

from .driving import PHONE, begin, checked, choose, expect_playing, expect_saved, press


@pytest.fixture
def tablet(ward, new_page):
    """With Anna at her first clip."""
    page = begin(new_page(PHONE), ward.anna)
    expect_playing(page)
    return page


def expect_nothing_of_hers(page):
    expect(page.get_by_role("heading", name="You are signed out")).to_be_visible()
    expect(page.locator("input, video, .who")).to_have_count(0)


def until_the_session_ends(page):
    def has_ended():
        page.wait_for_timeout(50)
        return "sessionid" not in {cookie["name"] for cookie in page.context.cookies()}

    wait_for(has_ended, 15, "the session to end")


def test_signing_out_empties_her_other_tab_and_ends_the_session(ward, tablet):
    other = tablet.context.new_page()
    other.goto(tablet.url)
    choose(tablet, visual_tone=1)
    press(tablet, "Sign out")
    for page in (tablet, other):
        expect_nothing_of_hers(page)
    until_the_session_ends(tablet)
    assert ward.saved() == {("R01", "visual_tone"): 1}


def test_signing_out_offline_works_at_once_and_her_answers_follow(ward, tablet):
    other = tablet.context.new_page()
    other.goto(tablet.url)
    tablet.context.set_offline(True)
    choose(tablet, visual_tone=1, background=2)
    press(tablet, "Sign out")
    for page in (tablet, other):
        expect_nothing_of_hers(page)
        page.keyboard.type("55")
    expect(tablet.locator("#still-waiting")).to_contain_text("Answers not sent yet: 2.")
    tablet.context.set_offline(False)
    until_the_session_ends(tablet)
    assert ward.saved() == {("R01", "visual_tone"): 1, ("R01", "background"): 2}


def test_after_an_offline_sign_out_the_next_nurse_is_not_her_and_her_answer_waits_for_her(ward, tablet):
    annas_page = tablet.url
    tablet.context.set_offline(True)
    choose(tablet, visual_tone=1)
    press(tablet, "Sign out")
    tablet.evaluate("() => { window.fetch = () => Promise.reject(); }")  # A closing page gets past the emulation.
    tablet.goto("about:blank")
    tablet.context.set_offline(False)
    tablet.goto(annas_page)
    expect(tablet.get_by_role("heading", name="Sign in")).to_be_visible()

    assert checked(begin(tablet, ward.bea)) == []
    choose(tablet, visual_tone=5)
    expect_saved(tablet)
    assert ward.saved() == {("R02", "visual_tone"): 5}
    tablet.goto(ward.anna)
    press(tablet, "Continue")
    expect_saved(tablet)
    assert ward.saved() == {("R01", "visual_tone"): 1, ("R02", "visual_tone"): 5}


def test_when_bea_signs_in_annas_tab_is_emptied_and_never_becomes_beas(ward, tablet):
    tablet.route("**/api/v1/ratings/", lambda route: route.abort())
    choose(tablet, visual_tone=1)
    beas = begin(tablet.context.new_page(), ward.bea)
    tablet.unroute_all()
    choose(beas, visual_tone=5)
    expect_saved(beas)
    tablet.evaluate("dispatchEvent(new Event('focus'))")
    expect_nothing_of_hers(tablet)
    assert ward.saved() == {("R02", "visual_tone"): 5}

    beas.goto(ward.anna)
    press(beas, "Continue")
    expect(tablet.locator(".who")).to_have_text("R01")
    assert ward.saved() == {("R01", "visual_tone"): 1, ("R02", "visual_tone"): 5}


def test_back_does_not_lead_the_next_person_to_her_link(tablet):
    press(tablet, "Sign out")
    until_the_session_ends(tablet)
    while tablet.go_back():
        expect(tablet.get_by_role("heading", name="Sign in")).to_be_visible()


def test_start_works_on_an_invitation_that_was_open_while_another_signed_in(ward, new_page):
    beas = new_page(PHONE)
    beas.goto(ward.bea)
    begin(beas.context.new_page(), ward.anna)
    press(beas, "Start")
    expect(beas.locator(".who")).to_have_text("R02")


def test_signing_out_offline_works_on_any_page(ward, tablet):
    annas_page = tablet.url
    tablet.goto(ward.bea)
    tablet.context.set_offline(True)
    press(tablet, "Sign out")
    after = tablet.context.new_page()
    tablet.close()
    after.context.set_offline(False)
    after.goto(annas_page)
    expect(after.get_by_role("heading", name="Sign in")).to_be_visible()
