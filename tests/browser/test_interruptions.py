"""No answer is lost to the network, the device or the study's state."""

import pytest
from playwright.sync_api import expect

from .driving import PHONE, begin, checked, choose, expect_playing, expect_saved, press, sign_in

SAVES, VIDEOS = "**/api/v1/ratings/", "**/video.mp4"
FILL_STORAGE = """() => {
    for (let size = 2 ** 20, at = 0; size >= 1; at++) {
        try { localStorage.setItem(at, "x".repeat(size)); } catch { size /= 2; }
    }
}"""
# What came after Safari 15.0, and might have been used.
AS_ON_IOS_15 = """
    delete AbortSignal.timeout; delete Array.prototype.findLast; delete Array.prototype.at; delete Object.hasOwn;
    delete HTMLFormElement.prototype.requestSubmit; delete SubmitEvent.prototype.submitter;
    delete window.structuredClone; delete window.BroadcastChannel; delete Crypto.prototype.randomUUID;
    for (const owner of [Document.prototype, Element.prototype]) {
        for (const name of ["querySelector", "querySelectorAll", "matches", "closest"].filter((name) => owner[name])) {
            const real = owner[name];
            owner[name] = function (selector) {
                if (selector.includes(":has(")) throw new SyntaxError(selector);
                return real.call(this, selector);
            };
        }
    }
"""


def csrf_header(page):
    return {"X-CSRFToken": next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")}


@pytest.fixture
def page(ward, new_page):
    """Anna's phone, at her first clip."""
    return begin(new_page(PHONE), ward.anna)


def test_a_dropped_network_loses_nothing_and_says_so(ward, page):
    expect_playing(page)
    page.context.set_offline(True)
    choose(page, visual_tone=2, background=3)
    expect(page.locator("#save-state")).to_have_text("2 not saved yet")
    assert ward.saved() == {}
    page.context.set_offline(False)
    expect_saved(page)
    assert ward.saved() == {("R01", "visual_tone"): 2, ("R01", "background"): 3}


def test_a_reload_keeps_an_answer_that_has_not_been_sent(ward, page):
    page.route(SAVES, lambda route: route.abort())
    choose(page, visual_tone=2)
    page.reload()
    expect(page.locator("input:checked")).to_have_value("2")
    page.unroute_all()
    expect_saved(page)
    assert ward.saved() == {("R01", "visual_tone"): 2}


def test_an_expired_sign_in_keeps_her_answers_until_she_is_back(ward, page):
    expect_playing(page)
    page.context.clear_cookies(name="sessionid")
    page.locator("input[name=visual_tone][value='5']").click()
    expect(page.locator("#still-waiting")).to_contain_text("Answers not sent yet: 1.")
    page.goto(ward.anna)
    press(page, "Continue")
    expect_saved(page)
    assert (ward.saved(), checked(page)) == ({("R01", "visual_tone"): 5}, ["visual_tone5"])


def test_a_wifi_sign_in_page_is_not_taken_for_the_server(ward, page):
    html, json = {"content_type": "text/html", "body": "<h1>Guest Wi-Fi</h1>"}, {"json": {"captive": True}}
    replies = [
        html,
        json | {"status": 400},
        html | {"status": 403},
        json,
        {"status": 302, "headers": {"Location": "/"}},
    ]
    for score, reply in enumerate(replies, 1):
        page.route("**/api/**", lambda route, request, reply=reply: route.fulfill(**reply))
        with page.expect_request(SAVES):
            choose(page, visual_tone=score)
        page.evaluate("dispatchEvent(new Event('focus'))")
        expect(page.locator("#save-problem")).to_contain_text("No connection")
    page.unroute_all()
    expect_saved(page)
    assert ward.saved() == {("R01", "visual_tone"): 5}


def test_full_storage_loses_no_answer_and_asks_her_to_keep_the_page_open(ward, page):
    page.evaluate(FILL_STORAGE)
    choose(page, visual_tone=2)
    expect_saved(page)
    page.context.set_offline(True)
    choose(page, background=3)
    expect(page.locator("#save-problem")).to_contain_text("Keep this page open")
    page.context.set_offline(False)
    expect_saved(page)
    assert ward.saved() == {("R01", "visual_tone"): 2, ("R01", "background"): 3}


def test_answers_wait_while_the_study_is_closed(site, ward, page):
    expect_playing(page)
    site.post(f"studies/{ward.study}/close/")
    choose(page, visual_tone=2)
    page.reload()
    expect(page.locator("#save-problem")).to_contain_text("closed just now")
    site.post(f"studies/{ward.study}/open/")
    expect_saved(page)
    assert ward.saved() == {("R01", "visual_tone"): 2}


def test_two_tabs_agree(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    choose(page, background=1)
    expect(tab.locator("input:checked")).to_have_value("1")


@pytest.mark.parametrize("hours_ahead", [0, 3])
def test_a_late_device_does_not_undo_a_newer_answer_whatever_its_clock_does(ward, page, new_page, hours_ahead):
    expect_playing(page)
    page.context.set_offline(True)
    page.evaluate("ms => { const now = Date.now; Date.now = () => now() + ms; }", hours_ahead * 3_600_000)
    choose(page, background=2)
    other = new_page()
    other.goto(ward.anna)
    press(other, "Continue")
    choose(other, background=4)
    expect_saved(other)
    page.context.set_offline(False)
    expect_saved(page)
    assert (ward.saved(), checked(page)) == ({("R01", "background"): 4}, ["background4"])


def test_a_clip_that_fails_to_load_says_so_cannot_be_rated_and_comes_back(ward, page):
    page.route(VIDEOS, lambda route: route.abort())
    page.reload()
    expect(page.locator("#video-notice")).to_contain_text("without a connection")
    expect(page.locator("#questions input:enabled")).to_have_count(0)
    page.keyboard.type("3")
    page.unroute_all()
    expect_playing(page)
    choose(page, background=3)
    expect_saved(page)
    assert ward.saved() == {("R01", "background"): 3}


def test_a_clip_that_the_browser_cannot_decode_can_only_be_ticked(page):
    page.route(VIDEOS, lambda route: route.fulfill(body="no video", content_type="video/mp4", headers={"X-Aura": "1"}))
    page.reload()
    expect(page.locator("#video-notice")).to_contain_text("tick “will not play”")
    expect(page.locator("#questions input:enabled")).to_have_attribute("name", "will_not_play")


def test_a_closed_study_is_not_blamed_on_the_clip(site, ward, page):
    site.post(f"studies/{ward.study}/close/")
    page.locator("video:visible").evaluate("video => { video.src += '?afresh'; }")
    expect(page.locator("#video-notice")).to_contain_text("closed just now")
    expect(page.locator("#questions input:enabled")).to_have_count(0)


def test_an_answer_given_offline_after_sleeping_is_the_newer_one(ward, page):
    expect_playing(page)
    page.context.set_offline(True)
    page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
    other = {"step": page.evaluate("JSON.parse(sheet.textContent).steps[0].id"), "question": "background", "value": 4}
    assert page.request.post(ward.site.url + "/api/v1/ratings/", data=other, headers=csrf_header(page)).ok
    page.wait_for_timeout(2000)  # asleep
    choose(page, background=2)
    page.context.set_offline(False)
    expect_saved(page)
    assert ward.saved() == {("R01", "background"): 2}


def test_going_on_waits_for_her_answers_and_does_not_happen_later_by_itself(page):
    for button in ("Next clip", None):
        expect_playing(page)
        page.keyboard.type("333322")
        if button:
            press(page, button)
    page.route(SAVES, lambda route: route.abort())
    choose(page, background=1)
    press(page, "Continue")
    expect(page.locator("#reminder")).to_contain_text("All saved")
    page.unroute_all()
    expect_saved(page)
    expect(page.locator("#step-title")).to_have_text("Clip 2")


def test_answers_are_saved_without_what_came_after_ios_15(ward, new_page):
    page = new_page(PHONE)
    page.add_init_script(AS_ON_IOS_15)
    choose(begin(page, ward.anna), collision_seen="yes")
    page.keyboard.type("m")
    expect_saved(page)
    assert set(ward.saved()) == {("R01", "collision_seen"), ("R01", "collision_onset")}


def test_withdrawing_a_rater_asks_first_on_ios_15(site, ward, new_page):
    page = new_page(PHONE)
    page.add_init_script(AS_ON_IOS_15)
    sign_in(page, site).goto(f"{site.url}/studies/{ward.study}/")
    press(page, "R01")
    with page.expect_event("dialog"):
        press(page, "Withdraw her")


def test_an_older_browser_is_told_so_before_she_starts(ward, new_page):
    page = new_page(PHONE)
    page.add_init_script("CSS.supports = () => false")
    page.goto(ward.anna)
    expect(page.get_by_text("This browser is too old")).to_be_visible()
    expect(page.get_by_role("button", name="Start")).to_be_hidden()
