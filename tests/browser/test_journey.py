from playwright.sync_api import expect

from tests.live_site import ADMIN, LiveSite, wait_for

from .driving import PHONE, begin, choose, expect_playing, expect_saved, press

# The colour of the overlay's banner in the frame on screen.
BANNER = """video => {
    const canvas = new OffscreenCanvas(640, 360).getContext("2d");
    canvas.drawImage(video, 0, 0, 640, 360);
    return video.seeking ? null : [...canvas.getImageData(10, 10, 1, 1).data];
}"""


def test_from_first_admin_to_report(new_page, tmp_path, reaching_clip, calm_clip):
    with LiveSite(tmp_path) as site:
        admin = new_page()
        admin.goto(site.first_admin_link)
        admin.get_by_label("Email").fill(ADMIN["email"])
        for field in admin.get_by_label("Password").all():
            field.fill(ADMIN["password"])
        press(admin, "Create admin")

        press(admin, "Upload videos")
        (tmp_path / "notes.mp4").write_text("not a video")
        admin.set_input_files("#files", [tmp_path / "notes.mp4", reaching_clip, calm_clip, reaching_clip])
        expect(admin.locator("#held")).to_be_visible()
        admin.get_by_label("Synthetic: generated").check()
        press(admin, "Start the upload")
        expect(admin.locator("#uploads")).to_contain_text("The file is not a video")
        expect(admin.locator("#uploads")).to_contain_text("Already in the library as reaching.mp4")
        expect(admin.locator(".tile .tags")).to_have_count(2, timeout=90_000)

        admin.locator(".tile").get_by_text("reaching.mp4").click()
        player = admin.locator("#player")
        expect(admin.locator("#timeline .band.danger")).to_have_count(1)
        player.evaluate("video => video.play()")
        expect_playing(admin)
        player.evaluate("video => video.pause()")
        width = admin.locator("#timeline").bounding_box()["width"]
        admin.locator("#timeline").click(position={"x": width * 0.95, "y": 50})
        assert abs(player.evaluate("video => video.currentTime") - 3.8) < 0.1
        wait_for(lambda: (colour := player.evaluate(BANNER)) and colour[0] > 150 > colour[1], 15, "the alarm frame")
        press(admin, "Clean")
        wait_for(lambda: player.evaluate("video => video.readyState > 1 && video.currentTime > 3.5"), 15)

        press(admin, "Studies")
        press(admin, "New study")
        admin.get_by_label("Name").fill("Night shift")
        admin.get_by_label("Overlay only").check()
        press(admin, "Create draft")
        press(admin, "Add all 2")
        press(admin, "Open study")
        admin.get_by_label("Names or email").fill("Day shift\nNight shift")
        press(admin, "Invite")
        press(admin, "Invite the ticked")
        expect(admin.get_by_label("Invitation link")).to_have_count(2)

        for link, score in zip(admin.get_by_label("Invitation link").all(), (3, 5), strict=True):
            nurse = begin(new_page(PHONE), link.input_value())
            for button in ("Next clip", "Continue"):
                expect_playing(nurse)
                choose(nurse, visual_tone=score, background=4, behaviour=4)
                expect_saved(nurse)
                nurse.reload()
                expect(nurse.locator(f"input[name=visual_tone][value='{score}']")).to_be_checked()
                choose(nurse, plausibility=4, collision_alarm=5, agitation_alarm=4)
                press(nurse, button)
            choose(nurse, usefulness=4, reliability=3, recommendation=4)
            press(nurse, "Continue")
            expect(nurse.get_by_role("heading", name="Thank you")).to_be_visible()

        press(admin, "Report")
        expect(admin.get_by_role("row", name="Visual tone").first).to_contain_text("4.00")
        with admin.expect_download() as download:
            press(admin, "PDF")
        assert download.value.path().read_bytes().startswith(b"%PDF")
