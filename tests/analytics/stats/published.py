"""Published tables of ratings, with a row a target and a column a rater."""

import numpy as np
import pandas as pd

from tests import needs

# Shrout and Fleiss (1979), Table 2.
SHROUT_FLEISS = np.array([[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]], float)


def netflix_ratings():
    """Netflix's public ratings of video quality. The test is skipped without them."""
    long = pd.read_csv(needs.shared("ratings/nflx_public.csv"))
    return long.pivot(index="target", columns="rater", values="score").to_numpy(float)
