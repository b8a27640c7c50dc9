"""The boxes over a video, and drawing its bed."""

from itertools import count

import pytest
from playwright.sync_api import expect

from processing.vision.scene.tracked import scene_in
from tests.clips import draw_clip
from tests.live_site import LiveSite, wait_for
from tests.processing.vision.scene.tiny_model import tiny_model
from tests.processing.vision.scene.tracks import BED, room_observations, track_of

from .driving import DESKTOP, PHONE, press, sign_in

WIDE = {"viewport": {"width": 1366, "height": 500}}  # The player has bars beside the picture.
_seeds = count(10)


@pytest.fixture
def video(site, tmp_path):
    return site.processed(site.upload(draw_clip(tmp_path / "bed.mp4", next(_seeds), duration=3, fps=4)))


@pytest.fixture
def open_video(site, video, new_page):
    """Opens the video's page, with the boxes of a known room in place of what the tracker found."""
    boxes = scene_in(track_of(room_observations(visit=(1, 2)))).boxes_over_time

    def open_on(device=DESKTOP):
        page = sign_in(new_page(device), site)
        page.route("**/scene/", lambda route: route.fulfill(json=boxes))
        page.goto(f"{site.url}/library/{video['id']}/")
        wait_for(lambda: page.locator("#player").evaluate("player => player.readyState"))
        return page

    return open_on


def on_screen(page, x, y):
    """Where a point of the picture is, from its shares of the width and height."""
    player = page.locator("#player").bounding_box()
    width = min(player["width"], player["height"] * 16 / 9)
    return player["x"] + (player["width"] - width) / 2 + x * width, player["y"] + y * player["height"]


def drag(page, start, end):
    page.mouse.move(*on_screen(page, *start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, *end), steps=3)
    page.mouse.up()


def stored_bed(site, video):
    return site.get(f"videos/{video['id']}/")["bed_region"]


def test_the_boxes_follow_the_playing_video(open_video):
    page = open_video()
    expect(page.locator("#boxes text")).to_have_text(["bed", "patient"])
    page.locator("#player").evaluate("player => { player.loop = true; return player.play() }")
    expect(page.locator("#boxes text")).to_have_text(["bed", "patient", "staff"])


def test_the_boxes_lie_on_the_picture_and_not_on_its_bars(open_video):
    page = open_video(WIDE)
    box = page.locator("#boxes polygon.bed").bounding_box()
    assert (box["x"], box["y"]) == pytest.approx(on_screen(page, *BED[:2]), abs=5)


def test_the_boxes_can_be_hidden(open_video):
    page = open_video()
    page.get_by_label("Bed and people").uncheck()
    expect(page.locator("#boxes polygon.bed")).to_be_hidden()


def test_a_drag_corrects_the_bed_and_a_button_undoes_it(open_video, site, video):
    page = open_video(WIDE)
    press(page, "Draw the bed")
    drag(page, (0.7, 0.9), (0.2, 0.1))
    expect(page.get_by_text("The bed is drawn.")).to_be_visible()
    assert site.get(f"runs/{site.processed(video)['latest_run']}/")["bed_region"] == [0.2, 0.1, 0.7, 0.9]
    press(page, "Back to automatic")
    wait_for(lambda: stored_bed(site, video) is None)


def test_a_finger_draws_the_bed(open_video, site, video):
    page = open_video(PHONE)
    press(page, "Draw the bed")
    screen = page.context.new_cdp_session(page)
    for kind, shares in [("touchStart", [(0.2, 0.1)]), ("touchMove", [(0.7, 0.9)]), ("touchEnd", [])]:
        points = [dict(zip("xy", on_screen(page, *share), strict=True)) for share in shares]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert wait_for(lambda: stored_bed(site, video)) == pytest.approx([0.2, 0.1, 0.7, 0.9], abs=0.011)


def test_the_keyboard_changes_a_drawn_bed(open_video, site, video):
    site.processed(site.post(f"videos/{video['id']}/bed/", bed_region=[0.2, 0.1, 0.7, 0.9]))
    page = open_video()
    page.get_by_role("button", name="Draw the bed").press("Enter")
    for key in ("Tab", "3", "0", "Enter"):
        page.keyboard.press(key)
    wait_for(lambda: stored_bed(site, video) == [0.3, 0.1, 0.7, 0.9], 15)


def test_a_stray_click_draws_nothing(open_video, site, video):
    page = open_video()
    press(page, "Draw the bed")
    page.mouse.click(*on_screen(page, 0.5, 0.5))
    expect(page.get_by_role("alert")).to_contain_text("too small")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Draw the bed")).to_be_focused()
    assert stored_bed(site, video) is None


def test_a_scene_models_boxes_have_a_switch_of_their_own(new_page, tmp_path, calm_clip):
    with LiveSite(tmp_path) as site:
        page = sign_in(new_page(), site.create_admin())
        page.goto(f"{site.url}/tools/scene/")
        page.get_by_label("Model file").set_input_files(tiny_model(tmp_path / "model.onnx"))
        press(page, "Register")
        expect(page.get_by_text("Used for new runs")).to_be_visible()
        page.goto(f"{site.url}/library/{site.processed(site.upload(calm_clip))['id']}/")
        expect(page.locator("#boxes .model polygon.bed")).to_be_visible()
        page.get_by_label("Scene detector (dashed)").uncheck()
        expect(page.locator("#boxes .model polygon.bed")).to_be_hidden()
        expect(page.get_by_label("Bed and people")).to_be_checked()
