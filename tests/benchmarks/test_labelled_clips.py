import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.labelled_clips import Finding, read_cases

FINDINGS = {
    "alarm": Finding("alarm", [(4.0, 5.0), (8.0, 9.0)]),
    "quiet": Finding("quiet", []),
    "unobservable": Finding("unobservable", []),
}


@pytest.mark.parametrize(
    ("cell", "fitting"),
    [
        ("alarm", ["alarm"]),
        ("unobservable", ["unobservable"]),
        ("no-alarm", ["quiet", "unobservable"]),
        ("starts 3.5-4", ["alarm"]),
        ("starts 7-9", []),
        ("not-before 4", ["alarm", "quiet"]),
        ("not-before 4.1", ["quiet"]),
        ("on 8.5", ["alarm"]),
        ("off 5-6", ["quiet", "unobservable"]),
        ("on 4; off 6-7", ["alarm"]),
        ("on 4; off 6-8", []),
    ],
)
def test_a_cell_fits_just_the_findings_that_it_describes(cell, fitting):
    assert [name for name, finding in FINDINGS.items() if finding.fits(cell)] == fitting


@pytest.mark.parametrize("cell", ["loud", "starts 4", "alarm; on"])
def test_a_label_that_cannot_be_read_is_refused_before_any_analysis(cell, tmp_path):
    (tmp_path / "cases.csv").write_text(f"clip,collision\na.mp4,{cell}\n")
    with pytest.raises(ValueError, match="is no label"):
        read_cases(tmp_path)


@pytest.mark.slow
def test_it_names_each_wrong_cell_and_counts_the_right_ones(reaching_clip, tmp_path):
    shutil.copy(reaching_clip, tmp_path / "reach.mp4")
    (tmp_path / "cases.csv").write_text("clip,collision,agitation,staff\nreach.mp4,alarm,,alarm\n")
    command = [sys.executable, "-m", "benchmarks.labelled_clips", tmp_path, "--originals-only"]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    assert printed.splitlines() == ["reach.mp4, original, staff: wanted alarm, got quiet", "1 of 2 right"]
