"""What 0.1.0 stored, and the kept data folder has no case of, comes through the migrations."""

import json
import sqlite3
import zipfile
from contextlib import closing
from functools import partial
from pathlib import Path
from unicodedata import normalize

import pytest

from analytics.results.schema import Results
from tests.live_site import LiveSite

from .__main__ import SECRET

AS_0_1_0_LEFT_IT = f"""
UPDATE processing_video SET name = '{normalize("NFD", "중환자실.mp4")}', generator = 'AURA''s drawn ward'
    WHERE name = 'copy_00000.mp4';
INSERT INTO analytics_labelling (study_id, source, quorum) SELECT id, 'imported', 2 FROM evaluation_study;
INSERT INTO evaluation_answer (step_id, question, value, given_at)
    SELECT id, 'will_not_play', iif(position % 2, 'true', NULL), '2026-01-01'
    FROM evaluation_step WHERE stage = 'clean';
UPDATE evaluation_study SET status = 'draft';
UPDATE evaluation_participant SET withdrawn_at = '2026-01-01' WHERE number = 1;
UPDATE processing_video SET latest_run_id = (SELECT run_id FROM evaluation_clip WHERE number = 2)
    WHERE name = 'copy_00002.mp4';
INSERT INTO accounts_user (id, password, email, name, role, is_active, created_at)
    VALUES (99, '!', 'colleague@example.org', '', 'researcher', 1, '2026-01-01');
CREATE TEMP TABLE copied AS SELECT * FROM evaluation_study;
UPDATE copied SET id = printf('%032d', 1), status = 'closed', created_at = '2999-01-01';
INSERT INTO evaluation_study SELECT * FROM copied;
INSERT INTO evaluation_study_researchers (study_id, user_id) SELECT id, 99 FROM evaluation_study;
INSERT INTO evaluation_clip (id, study_id, run_id, number)
    SELECT printf('%032d', 1), printf('%032d', 1), run_id, 1 FROM evaluation_clip WHERE number = 1;
"""


def upgraded_site(folder, script):
    """A site with 0.1.0's data folder, changed by this SQL and then migrated."""
    site = LiveSite(folder, **SECRET)
    zipfile.ZipFile(Path(__file__).with_name("0.1.0") / "data.zip").extractall(site.data)
    with closing(sqlite3.connect(site.data / "aura.sqlite3")) as database:
        database.executescript(script)
    site.run("migrate")
    return site


def rows_of(site, query, *parameters):
    with closing(sqlite3.connect(site.data / "aura.sqlite3")) as database:
        return database.execute(query, parameters).fetchall()


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    return partial(rows_of, upgraded_site(tmp_path_factory.mktemp("site"), AS_0_1_0_LEFT_IT))


def test_a_macs_file_name_is_composed_and_a_demo_clip_is_marked(migrated):
    assert migrated("SELECT name FROM processing_video WHERE is_demo") == [("중환자실.mp4",)]


def test_a_chosen_labelling_moves_to_its_study(migrated):
    assert migrated("SELECT label_source, quorum FROM evaluation_study WHERE status = 'draft'") == [("imported", 2)]


def test_a_step_that_would_not_play_is_marked_unless_the_tick_was_cleared(migrated):
    marks = migrated("SELECT DISTINCT position % 2, would_not_play FROM evaluation_step WHERE stage = 'clean'")
    assert sorted(marks) == [(0, 0), (1, 1)]


def test_a_drafts_clip_moves_to_its_videos_latest_run(migrated):
    assert migrated("SELECT count(DISTINCT run_id) FROM evaluation_clip WHERE number IN (2, 3)") == [(1,)]


def test_only_the_clips_of_a_colleagues_own_copy_are_borrowed(migrated):
    assert migrated("SELECT study_id FROM evaluation_clip WHERE borrowed_by_id = 99") == [(f"{1:032}",)]


def test_an_erased_raters_row_leaves_the_reports_that_were_saved_before(migrated):
    ((figures,),) = migrated("SELECT figures FROM analytics_savedreport")
    assert [row["rater"] for row in json.loads(figures)["raters"]] == ["R02", "R03"]


# Verdicts and labels, which 0.1.0 kept in a column for each event

VERDICT_COLUMNS = {  # by video: its run's collision and agitation
    "reaching.mp4": ("alarm", "quiet"),
    "calm.mp4": ("quiet", "alarm"),
    "copy_00000.mp4": ("alarm", "alarm"),
    "copy_00001.mp4": ("unobservable", "quiet"),
    "copy_00002.mp4": ("quiet", "unobservable"),
    "copy_00003.mp4": ("alarm", "quiet"),
}
LABEL_COLUMNS = [  # a video, its collision_label and agitation_label, and the labels that those become
    ("reaching.mp4", "1, 0", {"collision": True, "agitation": False}),
    ("calm.mp4", "0, 1", {"collision": False, "agitation": True}),
    ("copy_00000.mp4", "1, NULL", {"collision": True}),
    ("copy_00001.mp4", "NULL, 0", {"agitation": False}),
    ("copy_00002.mp4", "0, 0", {"collision": False, "agitation": False}),
    ("copy_00003.mp4", "NULL, NULL", {}),
]


@pytest.fixture(scope="module")
def with_event_columns(tmp_path_factory):
    script = ""
    for name, (collision, agitation) in VERDICT_COLUMNS.items():
        script += f"""UPDATE processing_run SET collision = '{collision}', agitation = '{agitation}'
            WHERE video_id = (SELECT id FROM processing_video WHERE name = '{name}');"""
    for name, columns, _ in LABEL_COLUMNS:
        script += f"UPDATE processing_video SET (collision_label, agitation_label) = ({columns}) WHERE name = '{name}';"
    return partial(rows_of, upgraded_site(tmp_path_factory.mktemp("site"), script))


@pytest.mark.parametrize("name", VERDICT_COLUMNS)
def test_a_runs_verdicts_equal_its_former_columns(with_event_columns, name):
    query = "SELECT verdicts FROM processing_run JOIN processing_video video ON video.id = video_id WHERE name = ?"
    ((verdicts,),) = with_event_columns(query, name)
    collision, agitation = VERDICT_COLUMNS[name]
    assert json.loads(verdicts) == {"collision": collision, "agitation": agitation}


@pytest.mark.parametrize(
    ("name", "expected"), [pytest.param(name, labels, id=columns) for name, columns, labels in LABEL_COLUMNS]
)
def test_true_and_false_labels_are_kept_and_a_missing_one_has_no_key(with_event_columns, name, expected):
    ((stored,),) = with_event_columns("SELECT labels FROM processing_video WHERE name = ?", name)
    labels = json.loads(stored)
    assert labels == expected
    assert all(isinstance(label, bool) for label in labels.values())  # 1 and 0 would be equal too.


@pytest.mark.parametrize(
    ("table", "former"),
    [("processing_run", {"collision", "agitation"}), ("processing_video", {"collision_label", "agitation_label"})],
    ids=["run", "video"],
)
def test_the_columns_for_each_event_are_gone(with_event_columns, table, former):
    columns = {name for (name,) in with_event_columns("SELECT name FROM pragma_table_info(?)", table)}
    assert "id" in columns
    assert not columns & former


# Moot answers, which 0.1.0 did not mark

# By case: the stage of a step, all its answers, and those of them that are moot. None is a cleared answer.
STEPS = {
    "onsets after yes": (
        "clean",
        {"collision_seen": "yes", "collision_onset": 1.5, "agitation_seen": "yes", "agitation_onset": 2},
        set(),
    ),
    "collision onset after no": (
        "clean",
        {"collision_seen": "no", "collision_onset": 1.5, "agitation_seen": "yes", "agitation_onset": 2},
        {"collision_onset"},
    ),
    "agitation onset after no": (
        "clean",
        {"collision_seen": "yes", "collision_onset": 1.5, "agitation_seen": "no", "agitation_onset": 2},
        {"agitation_onset"},
    ),
    "onset after a cleared answer": ("clean", {"collision_seen": None, "collision_onset": 1.5}, {"collision_onset"}),
    "onset after no answer": ("clean", {"agitation_onset": 2}, {"agitation_onset"}),
    "reasons after 1 and 2": (
        "overlay",
        {"collision_alarm": 1, "collision_reason": "too_late", "agitation_alarm": 2, "agitation_reason": "missed"},
        set(),
    ),
    "collision reason after 3": (
        "overlay",
        {"collision_alarm": 3, "collision_reason": "too_late", "agitation_alarm": 1, "agitation_reason": "missed"},
        {"collision_reason"},
    ),
    "agitation reason after 5": (
        "overlay",
        {"collision_alarm": 2, "collision_reason": "too_late", "agitation_alarm": 5, "agitation_reason": "missed"},
        {"agitation_reason"},
    ),
    "reason after cannot judge": (
        "overlay",
        {"collision_alarm": "cannot_judge", "collision_reason": "too_late"},
        {"collision_reason"},
    ),
    "clean clip that will not play": (
        "clean",
        {"will_not_play": True, "collision_seen": "yes", "collision_onset": 1.5},
        {"collision_seen", "collision_onset"},
    ),
    "overlay that will not play": (
        "overlay",
        {"will_not_play": True, "visual_tone": 4, "collision_alarm": 1, "collision_reason": "too_late"},
        {"visual_tone", "collision_alarm", "collision_reason"},
    ),
    "will not play, cleared": (
        "overlay",
        {"will_not_play": None, "visual_tone": 4, "collision_alarm": 1, "collision_reason": "too_late"},
        set(),
    ),
}


def step_for(case):
    """SQL for the id of the step that this case has to itself. The kept study has twelve in each of the stages."""
    stage, _, _ = STEPS[case]
    return f"(SELECT id FROM evaluation_step WHERE stage = '{stage}' ORDER BY id LIMIT 1 OFFSET {[*STEPS].index(case)})"


@pytest.fixture(scope="module")
def with_follow_ups(tmp_path_factory):
    script = ""
    for case, (_, answers, _) in STEPS.items():
        script += f"DELETE FROM evaluation_answer WHERE step_id = {step_for(case)};"
        for question, value in answers.items():
            stored = "NULL" if value is None else f"'{json.dumps(value)}'"
            script += f"""INSERT INTO evaluation_answer (step_id, question, value, given_at)
                VALUES ({step_for(case)}, '{question}', {stored}, '2026-01-01');"""
    return partial(rows_of, upgraded_site(tmp_path_factory.mktemp("site"), script))


@pytest.mark.parametrize("case", STEPS)
def test_an_answer_is_moot_only_if_its_step_no_longer_asks_the_question(with_follow_ups, case):
    _, answers, moot = STEPS[case]
    marks = with_follow_ups(f"SELECT question, is_moot FROM evaluation_answer WHERE step_id = {step_for(case)}")
    assert dict(marks) == {question: question in moot for question in answers}


def test_no_answer_of_any_other_step_is_moot(with_follow_ups):
    in_the_cases = sum(len(moot) for _, _, moot in STEPS.values())
    assert with_follow_ups("SELECT count(*) FROM evaluation_answer WHERE is_moot") == [(in_the_cases,)]


# An adjudication, and the robustness results that 0.1.0 kept in their job

# R01's vote on agitation in clip 2 is cleared, so that a decision counts there. Two variants get verdicts of their own,
# since nearly all the kept ones are alike, and a second analysis has failed.
WITH_ANALYSES = """
UPDATE evaluation_answer SET value = NULL WHERE question = 'agitation_seen' AND step_id IN (
    SELECT step.id FROM evaluation_step step
        JOIN evaluation_clip clip ON clip.id = clip_id JOIN evaluation_participant rater ON rater.id = participant_id
    WHERE clip.number = 2 AND rater.number = 1);
INSERT INTO analytics_labelling (study_id, source, quorum) SELECT id, 'raters', 3 FROM evaluation_study;
INSERT INTO analytics_adjudication (clip_id, alarm, label, by_id)
    SELECT id, 'agitation', 1, 1 FROM evaluation_clip WHERE number = 2;
UPDATE processing_job SET result = json_set(result,
    '$.variants[1].collision', 'uqaa', '$.variants[1].agitation', 'aaqu',
    '$.variants[2].collision', 'qaqq', '$.variants[2].agitation', 'aaqq') WHERE kind = 'sweep';
CREATE TABLE results_in_0_1_0 AS SELECT result FROM processing_job WHERE kind = 'sweep';
CREATE TEMP TABLE failed AS SELECT * FROM processing_job WHERE kind = 'sweep';
UPDATE failed SET id = printf('%032d', 1), status = 'failed', progress = 0, result = '{}', error = 'The disk is full.';
INSERT INTO processing_job SELECT * FROM failed;
INSERT INTO analytics_sweep (study_id, job_id, profile_name)
    SELECT id, printf('%032d', 1), 'paper' FROM evaluation_study;
"""
LABELS = {"collision": [True, False, True, False], "agitation": [True, True, False, False]}  # with that decision
for_each_event = pytest.mark.parametrize("event", LABELS)


def accuracy_of(variant, event):
    """Of a variant as 0.1.0 stored it, with the first letter of each clip's verdict."""
    right = ["a" if label else "q" for label in LABELS[event]]
    return sum(given == due for given, due in zip(variant[event], right, strict=True)) / len(right)


@pytest.fixture(scope="module")
def with_analyses(tmp_path_factory):
    with upgraded_site(tmp_path_factory.mktemp("site"), WITH_ANALYSES) as site:
        yield site.connect()


@pytest.fixture(scope="module")
def report_path(with_analyses):
    (study,) = with_analyses.get("studies/")["results"]
    return f"reports/{study['id']}/"


@pytest.fixture(scope="module")
def report(with_analyses, report_path):
    return Results.model_validate(with_analyses.get(report_path))


@pytest.fixture(scope="module")
def former_variants(with_analyses):
    ((result,),) = rows_of(with_analyses, "SELECT result FROM results_in_0_1_0")
    return json.loads(result)["variants"]


def test_an_adjudication_keeps_its_event_label_and_researcher(with_analyses):
    assert rows_of(with_analyses, "SELECT event, label, by_id FROM analytics_adjudication") == [("agitation", 1, 1)]


def test_an_adjudication_still_decides_its_label(report):
    assert report.clips[1].judgements["agitation"].basis == "adjudicated"
    assert {event: [clip.judgements[event].label for clip in report.clips] for event in LABELS} == LABELS


@for_each_event
def test_each_setting_has_the_accuracy_that_its_former_verdicts_imply(report, former_variants, event):
    (analysis,) = report.sweeps
    fixed = [variant for variant in former_variants if variant["group"] in ("baseline", "radii")]
    found = [(setting.setting, setting.estimates[event].accuracy) for setting in analysis.robustness[:5]]
    assert found == [(variant["name"], accuracy_of(variant, event)) for variant in fixed]
    assert len({accuracy for _, accuracy in found}) == 3


@pytest.mark.parametrize(("event", "place"), [("collision", 0), ("agitation", 1)])
def test_each_curve_has_the_former_thresholds_and_the_accuracy_at_each(report, former_variants, event, place):
    (analysis,) = report.sweeps
    points = [variant for variant in former_variants if variant["group"] == "curve"]
    found = [(point.threshold, point.accuracy) for point in analysis.curves[event]]
    assert found == [(point["thresholds"][place], accuracy_of(point, event)) for point in points]


@for_each_event
def test_every_variant_moves_to_its_analysis_in_order(with_analyses, former_variants, event):
    ((moved,),) = rows_of(with_analyses, "SELECT variants FROM analytics_robustnessanalysis WHERE variants IS NOT NULL")
    found = [(variant["group"], variant["name"], variant["verdicts"][event]) for variant in json.loads(moved)]
    assert found == [(variant["group"], variant["name"], variant[event]) for variant in former_variants]


def test_the_job_keeps_no_second_copy_of_the_variants(with_analyses):
    assert rows_of(with_analyses, "SELECT DISTINCT result FROM processing_job WHERE kind = 'sweep'") == [("{}",)]


def test_a_finished_analysis_is_still_done_and_a_failed_one_still_says_why(with_analyses, report_path):
    listed = with_analyses.get(f"{report_path}sweeps/")
    assert [(analysis["profile_name"], analysis["status"], analysis["error"]) for analysis in listed] == [
        ("paper", "failed", "The disk is full."),
        ("stable", "done", ""),
    ]
