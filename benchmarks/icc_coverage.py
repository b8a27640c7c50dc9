"""How often the interval of ICC(Q,k) holds the truth in simulated studies: python -m benchmarks.icc_coverage"""

from tests.analytics.stats.test_icc import leading_coverage

STUDIES = 10_000

if __name__ == "__main__":
    for raters_per_clip in (9, 3, 2):
        for leniency in (0, 0.6, 1.2):
            coverage = leading_coverage(raters_per_clip, leniency, studies=STUDIES, seed=1)
            print(f"{raters_per_clip} of 9 raters a clip, SD of leniency {leniency}: {coverage:.3f}", flush=True)
