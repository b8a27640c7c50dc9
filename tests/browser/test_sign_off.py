from tests.clips import noise_clip
from tests.live_site import wait_for

from .driving import sign_in


def test_enter_in_the_blur_field_blurs_and_signs_nothing_off(new_page, site, tmp_path):
    video = site.processed(site.upload(noise_clip(tmp_path / "a.mp4"), footage="real"))
    page = sign_in(new_page(), site)
    page.goto(f"{site.url}/library/{video['id']}/")
    page.get_by_label("Or blur it more").fill("5")
    page.keyboard.press("Enter")
    wait_for(lambda: site.get(f"videos/{video['id']}/")["blur_strength"] == 5)
    assert site.get(f"videos/{video['id']}/")["awaits_sign_off"]
