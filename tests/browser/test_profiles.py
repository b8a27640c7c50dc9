from playwright.sync_api import expect

from tests.live_site import LiveSite

from .driving import press, sign_in


def test_a_profile_is_tried_saved_and_applied(new_page, tmp_path, reaching_clip):
    with LiveSite(tmp_path) as site:
        video = site.processed(site.create_admin().upload(reaching_clip))
        page = sign_in(new_page(), site)
        page.goto(f"{site.url}/library/{video['id']}/")
        press(page, "Try other thresholds")
        expect(page.locator("#verdicts")).to_contain_text("collision: alarm")
        page.get_by_label("Collision threshold", exact=True).fill("0.99")
        expect(page.locator("#verdicts")).to_contain_text("collision: quiet")
        expect(page.locator("#timeline .band.danger")).to_have_count(0)
        page.get_by_role("checkbox", name="Agitation").uncheck()
        expect(page.locator("#verdicts")).to_contain_text("agitation: switched off")
        expect(page.locator("#timeline .lane")).to_have_count(2)
        press(page, "+ neck line")
        page.get_by_label("Save as").fill("Strict")
        press(page, "Save profile")
        expect(page.get_by_role("link", name="Strict v1")).to_be_visible()

        press(page, "Library")
        page.get_by_label("Select reaching.mp4").check()
        page.get_by_label("Profile to run").select_option(label="Strict v1")
        press(page, "Reprocess")
        expect(page.locator(".tile")).to_contain_text("No collision")
        newer, older = site.get("runs/")["results"]
        assert [zone["name"] for zone in newer["profile_values"]["zones"]] == ["mouth", "neck line"]
        assert (newer["profile_values"]["switched_off"], newer["agitation"]) == (["agitation"], "unobservable")
        assert (newer["profile_name"], older["collision"]) == ("Strict v1", "alarm")
        assert site.post("profiles/", name="Strict", values={"method": "stable"})["version"] == 2
