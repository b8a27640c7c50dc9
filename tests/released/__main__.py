"""Run once for each release, and commit the result: python -m tests.released

It keeps a small data folder and a backup made by this version, for every later version to open.
"""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from tests.clips import draw_clip
from tests.live_site import LiveSite, wait_for

SECRET = {"AURA_SECRET_KEY": "only for the kept test folders"}

if __name__ == "__main__":
    kept = Path(__file__).with_name(version("aura-icu"))
    kept.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        with LiveSite(scratch, **SECRET) as site:
            profile = site.create_admin().post("profiles/", name="Long hold", values={"method": "stable", "hold": 3})
            for behaviour, options in [
                ("reaching", {"profile": profile["id"], "footage": "real"}),
                ("calm", {"profile": "paper"}),
            ]:
                clip = draw_clip(Path(scratch, f"{behaviour}.mp4"), behaviour=behaviour, fps=5, size=(256, 144))
                video = site.processed(site.upload(clip, **options))
                site.post(f"videos/{video['id']}/sign-off/")
            study = site.populate(clips=4, raters=3)
            site.post(f"reports/{study}/sweeps/", profile="stable")
            wait_for(lambda: site.get(f"reports/{study}/sweeps/")[0]["status"] == "done")
            saved = site.post(f"reports/{study}/saved/")["id"]
            facts = {"study": study, "saved": saved, "report": site.get(f"reports/{study}/?saved={saved}")}
            (kept / "facts.json").write_text(json.dumps(facts))
            site.run("backup", "backup.zip")
        shutil.copyfile(Path(scratch, "backup.zip"), kept / "backup.zip")
        with closing(sqlite3.connect(site.data / "aura.sqlite3")) as database:
            database.executescript("DELETE FROM processing_workerprocess; VACUUM")  # Those rows name this machine.
        folder = shutil.copytree(
            site.data, Path(scratch, "kept"), ignore=shutil.ignore_patterns("*.lock", "broker*", "scratch")
        )
        shutil.make_archive(kept / "data", "zip", folder)
