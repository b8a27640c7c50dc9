"""Reports and large libraries, through a real server: python -m benchmarks.reports"""

import tempfile
import time

import numpy as np
from scipy.stats import bootstrap
from sklearn import metrics

from analytics.stats.metrics import RESAMPLES, confusion, performance
from tests.live_site import LiveSite, wait_for

from .nurses import ICU
from .timing import median_seconds, seconds


def bootstrap_speed():
    labels, alarms = np.repeat([[1, 0, 1, 0], [1, 1, 0, 0]], [16, 2, 7, 38], axis=1)
    verdicts = np.where(alarms, "alarm", "quiet")
    ours = median_seconds(lambda: performance(confusion(labels, verdicts), seed=1))
    options = {"paired": True, "vectorized": False, "method": "percentile", "n_resamples": RESAMPLES}
    theirs = seconds(lambda: bootstrap((labels, alarms), metrics.accuracy_score, **options))
    print(f"Bootstrap: five metrics in {1000 * ours:.0f} ms, {theirs / ours:.0f} times as fast as SciPy with one")


def main():
    with tempfile.TemporaryDirectory() as scratch, LiveSite(scratch) as site:
        site.create_admin()
        for clip in ICU:
            site.processed(site.upload(clip))
        browser = site.signed_in_client()

        def show(what, path):
            print(f"{what}: {median_seconds(lambda: browser.get(path).raise_for_status()):.3f} s", flush=True)

        study = site.populate(clips=63, raters=9)
        show("Report page, 63 x 9", f"/studies/{study}/report/")
        show("PDF, 63 x 9", f"/studies/{study}/report/download/")
        site.post(f"reports/{study}/sweeps/", profile="stable")
        took = seconds(
            lambda: wait_for(lambda: time.sleep(0.1) or site.get(f"reports/{study}/sweeps/")[0]["status"] == "done")
        )
        print(f"Three-fold search, radii and curves, 63 clips: {took:.1f} s")
        show("Report page, 1,000 x 50", f"/studies/{site.populate(clips=1000, raters=50)}/report/")
        study = site.populate(clips=63, raters=200, spare_videos=9000)
        show("Library, 10,000 videos", "/library/")
        show("Library, searched and filtered", "/library/?search=99&behaviour=Calm&collision=alarm")
        show("Dashboard, 200 raters", f"/studies/{study}/")
    bootstrap_speed()


if __name__ == "__main__":
    main()
