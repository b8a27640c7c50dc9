"""Requests made up from the API's schema."""

import os
import subprocess
import sys

from tests.live_site import LiveSite


def test_schemathesis_finds_no_server_error(tmp_path, reaching_clip):
    with LiveSite(tmp_path) as site:
        site.processed(site.create_admin().upload(reaching_clip))
        site.populate(clips=4, raters=2)
        command = [
            sys.executable,
            "-m",
            "schemathesis.cli",
            "run",
            f"{site.url}/api/v1/schema/",
            "--checks=not_a_server_error",
        ]
        examples = os.environ.get("AURA_TEST_EXAMPLES", "10")
        command += [
            f"--header=Authorization: {site.api.headers['Authorization']}",
            f"--max-examples={examples}",
            "--seed=1",
            "--phases=coverage,fuzzing",
        ]
        # Deleting would soon leave nothing for the other operations to work on, so it comes last.
        for selection in ("--exclude-method=DELETE", "--include-method=DELETE"):
            done = subprocess.run([*command, selection], cwd=tmp_path, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout[-5000:] + site.log.read_text()[-3000:]
