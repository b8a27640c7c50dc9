"""What 0.1.0 stored, and the kept data folder has no case of, comes through the migrations."""

import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path
from unicodedata import normalize

import pytest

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


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    site = LiveSite(tmp_path_factory.mktemp("site"), **SECRET)
    zipfile.ZipFile(Path(__file__).with_name("0.1.0") / "data.zip").extractall(site.data)
    with closing(sqlite3.connect(site.data / "aura.sqlite3")) as database:
        database.executescript(AS_0_1_0_LEFT_IT)
    site.run("migrate")
    with closing(sqlite3.connect(site.data / "aura.sqlite3")) as database:
        yield lambda query: database.execute(query).fetchall()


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
