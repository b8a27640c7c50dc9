import io
import tracemalloc

import openpyxl
import pytest

from processing.formats import tables
from processing.formats.tables import BadTable, by_column_keys, read_table


def workbook(rows, **cells):
    book = openpyxl.Workbook()
    for row in [["video", "split"], *([f"clip{number}", "test"] for number in range(rows))]:
        book.active.append(row)
    for address, value in cells.items():
        book.active[address] = value
    book.save(file := io.BytesIO())
    return file.getvalue()


def read(data):
    return read_table(data, find_header=by_column_keys(lambda columns: "video" in columns), expected="a video")


@pytest.mark.parametrize(
    "address",
    [
        "XFD1",
        "XFD7",
        pytest.param("A1048576", marks=pytest.mark.slow),
        pytest.param("XFD1048576", marks=pytest.mark.slow),
    ],
)
def test_a_space_in_a_far_cell_changes_nothing(address):
    assert read(workbook(20, **{address: " "})) == read(workbook(20))


@pytest.mark.slow
@pytest.mark.parametrize("value", [" ", "note"])
def test_a_far_heading_does_not_widen_every_row(value):
    data = workbook(2000, XFD1=value)
    tracemalloc.start()
    table = read(data)
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert table.headings == ["video", "split", *value.split()]
    assert peak_bytes < 20 * 2**20  # 2,000 rows of 16,384 cells would be 250 MB


def test_a_note_beside_a_workbooks_table_is_a_column_without_a_heading():
    table = read(workbook(2, F3="check this"))
    assert (table.headings, table.rows[1]) == (["video", "split", ""], (3, ["clip1", "test", "check this"]))


def test_a_table_past_the_limits_is_refused_with_them(monkeypatch):
    monkeypatch.setattr(tables, "MAX_ROWS", 10)
    with pytest.raises(BadTable, match=r"too large at row 12\. The limits are 500,000 rows"):
        read(workbook(11))


def test_a_repeated_column_is_refused_by_its_name():
    with pytest.raises(BadTable, match="“Camera Angle” appears more than once"):
        read(b"video,Camera Angle,camera_angle\na,b,c")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_utf_8_with_many_accents_is_not_taken_for_korean(encoding):
    text = "video,rater,score\n" + "".join(f"clip{number},Doë Témü-Giçrüfî,3\n" for number in range(8))
    assert {cells[1] for _, cells in read(text.encode(encoding)).rows} == {"Doë Témü-Giçrüfî"}
