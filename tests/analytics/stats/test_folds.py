import numpy as np

from analytics.stats.folds import three_folds

VERDICT_OF = np.array(["quiet", "alarm"])


def test_each_fold_tunes_on_a_third_and_tests_on_the_rest():
    labels = np.tile([1.0, 0], (2, 32))
    labels[:, 63] = np.nan
    right = labels == 1
    folds = list(three_folds(labels, VERDICT_OF[np.array([~right, right, right], int)], seed=1))
    assert [(fold.setting, len(fold.held_out)) for fold in folds] == [(1, 42)] * 3
    assert np.bincount(np.concatenate([fold.held_out for fold in folds])).tolist() == [2] * 63
