"""What people do in the browser."""

from playwright.sync_api import expect

from tests.live_site import ADMIN, wait_for

CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
DESKTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 720}, "is_mobile": True, "has_touch": True}


class Ward:
    """An open study with two nurses, Anna (R01) and Bea (R02)."""

    def __init__(self, site, **settings):
        self.site = site
        self.study, (self.anna, self.bea) = site.open_study(site.videos, raters=2, **settings)

    def saved(self):
        """The server's answers about clips, by rater and question."""
        ratings = self.site.get(f"ratings/?study={self.study}")["results"]
        return {(rating["rater"], rating["question"]): rating["value"] for rating in ratings if rating["clip"]}


def checked(page):
    return page.locator("input:checked").evaluate_all("inputs => inputs.map(input => input.name + input.value)")


def double_tap(page, button):
    """Two clicks on one spot, as far apart as a hurried finger's, whatever has come to lie there."""
    button.scroll_into_view_if_needed()
    expect(page.locator(".tap-shield")).to_have_count(0)
    box = button.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(120)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).first.click()


def sign_in(page, site):
    page.goto(site.url)
    page.get_by_label("Email").fill(ADMIN["email"])
    page.get_by_label("Password").fill(ADMIN["password"])
    press(page, "Sign in")
    return page


def choose(page, **answers):
    for question, value in answers.items():
        page.locator(f"input[name={question}][value='{value}']").check()


def begin(page, link):
    """From the invitation to the first clip."""
    page.goto(link)
    press(page, "Start")
    press(page, "I agree to take part")
    choose(page, age="option_1", gender="withheld", experience="option_2", exposure="option_1")
    press(page, "Continue")
    press(page, "Start rating")
    expect(page.locator("#step-title")).to_have_text("Clip 1")
    return page


def expect_saved(page):
    expect(page.locator("#save-state")).to_have_text("All saved")


def expect_playing(page):
    video = page.locator("video:visible")
    before = video.evaluate("video => video.getVideoPlaybackQuality().totalVideoFrames")
    moving = f"video => !video.paused && video.getVideoPlaybackQuality().totalVideoFrames > {before + 3}"
    wait_for(lambda: video.evaluate(moving), 15, "the video to play")
