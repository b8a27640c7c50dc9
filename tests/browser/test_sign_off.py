from playwright.sync_api import expect

from tests.clips import noise_clip
from tests.live_site import wait_for

from .driving import double_tap, press, sign_in


def test_enter_in_the_blur_field_blurs_and_signs_nothing_off(new_page, site, tmp_path):
    video = site.processed(site.upload(noise_clip(tmp_path / "a.mp4"), footage="real"))
    page = sign_in(new_page(), site)
    page.goto(f"{site.url}/library/{video['id']}/")
    page.get_by_label("Or blur it more").fill("5")
    page.keyboard.press("Enter")
    wait_for(lambda: site.get(f"videos/{video['id']}/")["blur_strength"] == 5)
    assert site.get(f"videos/{video['id']}/")["awaits_sign_off"]


def test_a_selection_is_signed_off_clip_by_clip_and_only_after_playing(new_page, site, tmp_path):
    clips = [noise_clip(tmp_path / f"ward_{seed}.mp4", seed) for seed in (1, 2)]
    videos = [site.processed(site.upload(clip, footage="real"))["id"] for clip in clips]
    page = sign_in(new_page(), site)
    page.goto(f"{site.url}/library/?search=ward_")
    page.get_by_label("All that match").check()
    press(page, "Watch and sign off")
    button = page.get_by_role("button", name="No one can be recognised")
    page.locator("video").evaluate("video => { video.currentTime = 2.9; }")
    wait_for(lambda: page.locator("video").evaluate("video => video.ended"), 15)
    expect(button).to_be_disabled()
    page.locator("video").evaluate("video => video.play()")
    expect(button).to_be_enabled()
    double_tap(page, button)
    expect(page.get_by_role("heading", name="ward_2.mp4")).to_be_visible()
    assert [site.get(f"videos/{video}/")["awaits_sign_off"] for video in videos] == [False, True]
