"""Every page and endpoint that can be read, and the site's commands, at the paper's size and at ten times that.

python -m benchmarks.everything
"""

import re
import tempfile

from tests.live_site import LiveSite, post_form
from tests.needs import SHARED

from .nurses import ICU
from .timing import median_seconds, seconds

LIST_ROUTES = """
from django.urls import URLResolver, get_resolver
def walk(patterns, prefix):
    for each in patterns:
        path = prefix + str(each.pattern).strip("^$")
        walk(each.url_patterns, path) if isinstance(each, URLResolver) else print("/" + path)
walk(get_resolver().url_patterns, "")
"""


def timings(site, clips):
    site.create_admin()
    for clip in ICU:
        video = site.processed(site.upload(clip))
    study = site.populate(clips=clips, raters=9)
    rater = site.get(f"studies/{study}/raters/")["results"][0]
    admin, nurse = site.signed_in_client(), site.client()
    nurse.get(rater["link"]), post_form(nurse, rater["link"])
    step = re.search(r"/rate/steps/([^/]+)/", nurse.get(f"/rate/{study}/clean/").text)[1]
    ids = {"study_id": study, "video_id": video["id"], "rater_id": rater["id"], "step_id": step, "step": step}
    ids |= {"person_id": 1, "key": "stable", "stage": "clean", "videos": video["id"], "runs": video["latest_run"]}
    ids |= dict.fromkeys(["studies", "reports"], study)

    found = {}
    routes = site.run("shell", "--no-imports", "-c", f"exec({LIST_ROUTES!r}, {{}})").stdout.split()
    for route in [*routes, *(f"/api/v1/reports/<pk>/download/?kind={kind}" for kind in ("xlsx", "zip"))]:
        route = re.sub(r"\(\?P<(\w+)>[^)]*\)|<\w+:(\w+)>", lambda match: f"<{match[1] or match[2]}>", route)
        path = re.sub(r"<(\w+)>", lambda name: str(ids.get(route.split("/")[3] if name[1] == "pk" else name[1])), route)
        client = nurse if route.startswith("/rate/") or "sheet" in route else admin
        if client.get(path).is_success:
            found[f"GET {route}"] = median_seconds(lambda: client.get(path))
    found["POST a saved report"] = seconds(lambda: site.post(f"reports/{study}/saved/"))
    found["POST a copy of a study"] = seconds(lambda: site.post(f"studies/{study}/copy/"))
    found["POST an edit of every video"] = seconds(
        lambda: post_form(admin, "/library/edit/", {"everything": 1, "save": 1, "add_tags": "a"}).raise_for_status()
    )
    for command in (
        ["--help"],
        ["agreement", SHARED / "ratings/nflx_public.csv"],
        ["backup", "a.zip"],
        ["restore", "a.zip", "--overwrite"],
    ):
        found[f"aura {command[0]}"] = seconds(lambda: site.run(*command))
    site.__exit__()
    found["aura serve, restarted"] = seconds(site.__enter__)
    return found


def main():
    columns = []
    for clips in (63, 630):
        with tempfile.TemporaryDirectory() as scratch, LiveSite(scratch) as site:
            columns.append(timings(site, clips))
    print("| What | 63 clips, ms | 630 clips, ms |\n|---|---|---|")
    for name, large in sorted(columns[1].items(), key=lambda pair: -pair[1]):
        print(f"| `{name}` | {1000 * columns[0][name]:.0f} | {1000 * large:.0f} |")


if __name__ == "__main__":
    main()
