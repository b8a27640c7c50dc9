"""Brings every page of the site on screen in turn, and yields its name."""

from tests.clips import noise_clip

from .driving import choose, press, sign_in


def public_pages(page, site):
    for path in ("sign-in/", "password/", "join/expired/", "nowhere/"):
        page.goto(f"{site.url}/{path}")
        yield path


def staff_pages(page, site, videos):
    study, _ = site.open_study(videos, raters=2)
    draft = site.post("studies/", name="A draft", videos=videos[:1])["id"]
    rater = site.get(f"studies/{study}/raters/")["results"][0]["id"]
    rated = site.populate(clips=12, raters=4)
    site.post(f"reports/{rated}/sweeps/", profile="stable")
    real = site.upload(noise_clip(site.folder / "real.mp4"), footage="real")
    site.processed(real)
    sign_in(page, site)
    library = ["", "screening/", "composition/", "prompts/", "import/", "watch/", f"{videos[0]}/", f"{videos[0]}/edit/"]
    library.append(f"{real['id']}/")
    of_a_study = ["", "clips/", "questionnaire/", "settings/", "packet/", "preview/consent/", "preview/overlay/"]
    for path in [
        *(
            "",
            "studies/new/",
            "account/",
            "account/password/",
            "people/",
            "people/1/",
            "people/audit/",
            "people/status/",
        ),
        *("profiles/", "profiles/stable/", "profiles/paper/", "tools/agreement/", "tools/planner/", "tools/scene/"),
        *(f"library/{part}" for part in library),
        *(f"studies/{draft}/{part}" for part in of_a_study),
        *(f"studies/{study}/{part}" for part in ("", f"raters/{rater}/", "raters/cards/", "report/")),
    ]:
        assert page.goto(f"{site.url}/{path}").ok, path
        yield path
    for part in ("", "robustness/", "adjudication/", "clips/?alarm=collision&cell=tp"):
        assert page.goto(f"{site.url}/studies/{rated}/report/{part}").ok, part
        yield f"report/{part}"
    page.goto(f"{site.url}/library/prompts/")
    press(page, "Make prompts")
    yield "made prompts"
    press(page, "Import")
    table = f"video,split\n{videos[0]},test\nunknown,test".encode()
    page.get_by_label("Table").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": table})
    press(page, "Preview")
    yield "import preview"
    page.goto(f"{site.url}/studies/{study}/")
    page.get_by_label("Names or email").fill("Name, Email\nDay shift, day@example.org\nNight shift, night@example")
    press(page, "Invite")
    yield "invitation preview"
    page.goto(f"{site.url}/library/")
    page.get_by_label("All that match").check()
    press(page, "Delete…")
    yield "deletion preview"


def rater_pages(page, site, videos):
    _, (link,) = site.open_study(videos[:1])
    page.goto(link)
    about = {"age": "option_1", "gender": "withheld", "experience": "option_2", "exposure": "option_1"}
    blind = dict.fromkeys(["visual_tone", "background", "behaviour", "plausibility"], 4)
    for name, answers, button in [
        ("invitation", {}, "Start"),
        ("consent", {}, "I agree to take part"),
        ("about", about, "Continue"),
        ("practice", {}, "Start rating"),
        ("clean clip", blind | {"agitation_seen": "no", "collision_seen": "yes"}, "Continue"),
        ("lock", {}, "Lock my answers and go on"),
        ("alarm practice", {}, "Start rating"),
        ("alarm clip", {"agitation_alarm": 4, "collision_alarm": 2, "collision_reason": "too_late"}, "Continue"),
        ("last questions", {"usefulness": 4, "reliability": 3, "recommendation": 4}, "Continue"),
        ("thanks", {}, "Withdraw"),
    ]:
        choose(page, **answers)
        yield name
        with page.expect_navigation():
            press(page, button)
    yield "withdrawn"
