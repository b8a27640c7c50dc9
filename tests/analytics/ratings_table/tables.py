"""Tables of ratings, as other tools would save them."""

import numpy as np
import pandas as pd
import pytest

from analytics.ratings_table.agreement import agreement_of
from tests.analytics.stats.published import SHROUT_FLEISS

LONG = "target,rater,score\n" + "".join(
    f"t{t},r{r},{score:g}\n" for t, row in enumerate(SHROUT_FLEISS) for r, score in enumerate(row)
)
WIDE = "Clip,r0,r1,r2,r3\n" + "".join(
    f"t{t}," + ",".join(f"{score:g}" for score in row) + "\n" for t, row in enumerate(SHROUT_FLEISS)
)
TEXTBOOK = pd.DataFrame(SHROUT_FLEISS.astype(int), [f"t{t}" for t in range(6)], [f"r{r}" for r in range(4)])
MEAN = TEXTBOOK.mean(axis=1)
TOTAL = TEXTBOOK.sum(axis=1)


def assert_is_the_textbook_table(found):
    plain = agreement_of(LONG.encode())
    for key in ("targets", "raters", "ratings", "alpha", "ac2"):
        assert found[key] == pytest.approx(plain[key])
    assert [icc["value"] for icc in found["icc"].values()] == pytest.approx(
        [icc["value"] for icc in plain["icc"].values()]
    )
    assert round(found["icc"]["Q,k"]["value"], 3) == 0.909


def as_csv(table, heading="Clip", **options):
    return table.to_csv(index_label=heading, **options).encode()


def with_columns(table, before=None, **after):
    return pd.concat([pd.DataFrame(before or {}, table.index), table.assign(**after)], axis=1)


def with_rows(table, **rows):
    return pd.concat([table.astype(object), pd.DataFrame(rows).T])


def likert_table(seed, targets, raters, per_target):
    chance = np.random.default_rng(seed)
    scores = (chance.uniform(1, 5, (targets, 1)) + chance.normal(0, 0.7, (targets, raters))).round().clip(1, 5)
    scores[chance.random(scores.shape).argsort(axis=1) >= per_target] = np.nan
    return pd.DataFrame(scores).add_prefix("r").add_prefix("t", axis=0)
