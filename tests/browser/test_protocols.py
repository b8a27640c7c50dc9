import pytest
from playwright.sync_api import expect

from .driving import DESKTOP, PHONE, Ward, begin, checked, choose, double_tap, expect_playing, press

REALISM = {"visual_tone": 4, "background": 3, "behaviour": "cannot_judge", "plausibility": 5}


def answers(site, study, question):
    return [
        rating["value"] for rating in site.get(f"ratings/?study={study}")["results"] if rating["question"] == question
    ]


def offered_reasons(page):
    return page.locator("input[name=collision_reason]:visible").evaluate_all(
        "inputs => inputs.map(input => input.value)"
    )


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize("protocol", ["blind_first", "overlay_only"])
def test_a_nurse_goes_through_the_protocol(site, new_page, protocol, device):
    study, (link,) = site.open_study(site.videos, protocol=protocol)
    page = begin(new_page(device), link)
    expect(page.locator("input:checked")).to_have_count(0)
    expect(page.locator("#time-left")).to_contain_text("min left")
    if protocol == "blind_first":
        expect_playing(page)
        choose(page, **REALISM, collision_seen="yes", agitation_seen="no")
        press(page, "It begins now")
        expect(page.locator("video:visible")).to_be_in_viewport(ratio=0.99)
        expect(page.locator("#save-state")).to_be_in_viewport()
        press(page, "Next clip")
        page.get_by_label("This clip will not play").last.check()
        press(page, "Continue")
        press(page, "Lock my answers and go on")
        expect(page.get_by_text("Green circles")).to_be_visible()
        press(page, "Start rating")
        assert 0 < answers(site, study, "collision_onset")[0] <= 4

    offered = []
    for button in ("Next clip", "Continue"):
        expect_playing(page)
        choose(page, **(REALISM if protocol == "overlay_only" else {}), collision_alarm=4, agitation_alarm=5)
        assert offered_reasons(page) == []
        choose(page, collision_alarm=1)
        press(page, button)
        expect(page.locator("#reminder")).to_contain_text("1 still to answer")
        offered.append(offered_reasons(page))
        choose(page, collision_reason=offered[-1][0])
        press(page, button)
    assert sorted(offered) == [["missed"], ["too_early", "too_late", "unnecessary"]]
    choose(page, usefulness=4, reliability=3, recommendation=4)
    press(page, "Continue")
    expect(page.get_by_role("heading", name="Thank you")).to_be_visible()
    assert sorted(answers(site, study, "collision_reason")) == ["missed", "too_early"]


def test_the_keyboard_alone_is_enough(site, new_page):
    study, (link,) = site.open_study(site.videos)
    page = begin(new_page(), link)
    expect_playing(page)
    page.keyboard.type("sk")
    before = page.locator("video:visible").evaluate("video => video.currentTime")
    page.keyboard.type(".")
    state = page.locator("video:visible").evaluate("video => [video.paused, video.playbackRate, video.currentTime]")
    assert state == [True, 0.4, pytest.approx(min(4, before + 1 / 12), abs=0.01)]
    page.keyboard.type("54301m2\n")
    expect(page.locator("#step-title")).to_have_text("Clip 2")
    page.keyboard.type("222222n")
    expect(page.get_by_text("The first part is done")).to_be_visible()
    assert sorted(answers(site, study, "plausibility"), key=str) == [2, "cannot_judge"]
    assert len(answers(site, study, "collision_onset")) == 1


def test_a_double_tap_on_start_neither_fails_nor_consents(ward, new_page):
    page = new_page(PHONE)
    page.goto(ward.anna)
    double_tap(page, page.get_by_role("button", name="Start"))
    expect(page.get_by_role("heading", name="Before you start")).to_be_visible()


def test_a_double_tap_on_next_does_nothing_to_the_next_clip(ward, new_page):
    page = begin(new_page(PHONE), ward.anna)
    choose(page, **REALISM, collision_seen="no", agitation_seen="no")
    page.evaluate("addEventListener('click', ({ target }) => (window.hit = [...(window.hit ?? []), target]))")
    double_tap(page, page.locator("#next"))
    expect(page.locator("#step-title")).to_have_text("Clip 2")
    assert page.evaluate("hit.map((target) => target.id || target.className)") == ["next", "tap-shield"]
    assert checked(page) == []


def test_m_marks_the_event_that_she_answered_last(ward, new_page):
    page = begin(new_page(), ward.anna)
    expect_playing(page)
    marks = page.locator(".moment output")
    page.keyboard.type("33331m")
    first = marks.first.inner_text()
    page.wait_for_timeout(300)
    page.keyboard.type("1M")
    assert "" != first == marks.first.inner_text() != marks.last.inner_text() != ""
    page.locator(".moment legend").first.click()
    page.keyboard.type("m")
    assert marks.first.inner_text() != first


def test_m_says_so_where_no_moment_is_asked(site, new_page):
    page = begin(new_page(), Ward(site, protocol="overlay_only").anna)
    page.keyboard.type("m")
    expect(page.locator("#key-note")).to_contain_text("asks for no moment")
