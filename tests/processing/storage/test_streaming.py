import pytest

from tests import factories


@pytest.fixture
def get_range(signed_in, researcher):
    """Asks, as a player does, for a range of a file that holds "bytes of clean.mp4"."""
    url = f"/api/v1/videos/{factories.make_video(researcher).pk}/clean/"
    return lambda asked: signed_in.get(url, headers={"Range": f"bytes={asked}", "Accept": "video/*"})


@pytest.mark.parametrize(
    ("asked", "served", "content"),
    [
        ("9-13", "9-13", b"clean"),
        ("-3", "15-17", b"mp4"),
        ("-1", "17-17", b"4"),
        ("0-0", "0-0", b"b"),
        ("17-", "17-17", b"4"),
    ],
)
def test_a_range_is_served_even_if_it_is_one_byte(get_range, asked, served, content):
    part = get_range(asked)
    assert (part.status_code, part["Content-Range"], part.getvalue()) == (206, f"bytes {served}/18", content)


def test_a_range_past_the_end_is_refused(get_range):
    assert get_range("99-").status_code == 416
