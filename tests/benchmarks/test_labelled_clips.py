import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.labelled_clips import Finding, read_cases
from processing.formats.tables import BadTable
from tests.clips import noise_clip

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


def cases_from(text, folder):
    noise_clip(folder / "a.mp4")
    (folder / "cases.csv").write_text(text)
    return read_cases(folder)


@pytest.mark.parametrize(
    "text",
    [
        "clip,collision\na.mp4,alarm\n",
        "Clip;Collision\n;\na.mp4;Alarm\n",
        "Our labels\n\nclip, collision\na.mp4, alarm",
    ],
    ids=["clean", "semicolons and capitals", "a title"],
)
def test_the_cases_are_read_however_they_were_saved(text, tmp_path):
    assert cases_from(text, tmp_path) == {tmp_path / "a.mp4": {"collision": "alarm"}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("clip,collision\na.mp4,loud", "Row 2, a.mp4: “loud” is no label"),
        ("clip,collision\na.mp4,starts 4", "is no label"),
        ("clip,collision\na.mp4,off 9-0", "is no label"),
        ("clip,collision\na.mp4,on 1.2s", "is no label"),
        ("clip,collision\na.mp4,on 1,off 5-6", "more cells than the header"),
        ("clip,colision\na.mp4,alarm", "The column “colision” is none of"),
        ("clip,collision\na.mp4,alarm\na.mp4,quiet", "Row 3, a.mp4: An earlier row"),
        ("clip,collision\nb.mp4,alarm", "Row 2, b.mp4"),
        ("clip,collision\na.mp4,", "has no labels"),
    ],
)
def test_a_mistake_in_the_cases_is_named_before_any_analysis(text, cause, tmp_path):
    with pytest.raises(BadTable, match=cause):
        cases_from(text, tmp_path)


def test_bed_exit_staff_and_unobserved_are_scored(tmp_path):
    (cells,) = cases_from("clip,bed_exit,staff,unobserved\na.mp4,starts 2-3,off 0-4,on 1", tmp_path).values()
    result = {"bed_exit": {"verdict": "alarm", "episodes": [{"start": 2.5, "end": 4}]}}
    result |= {"staff": [{"start": 3, "end": 5}], "unobserved": [{"start": 0, "end": 2}]}
    assert [Finding.in_result(result, column).fits(cell) for column, cell in cells.items()] == [True, False, True]


@pytest.mark.slow
def test_it_names_each_wrong_cell_and_counts_the_right_ones(reaching_clip, tmp_path):
    shutil.copy(reaching_clip, tmp_path / "reach.mp4")
    (tmp_path / "cases.csv").write_text("clip,collision,agitation,staff\nreach.mp4,alarm,,alarm\n")
    command = [sys.executable, "-m", "benchmarks.labelled_clips", tmp_path, "--originals-only"]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    assert printed.splitlines() == ["reach.mp4, original, staff: wanted alarm, got quiet", "1 of 2 right"]
