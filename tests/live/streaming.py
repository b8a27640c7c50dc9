"""Checking how a live site sends a video, whether by itself or through the proxy."""


def check_ranges(site, video):
    """Asserts that the overlay comes whole and in ranges, and not to a stranger. Returns the whole response."""
    url = f"/api/v1/runs/{video['latest_run']}/overlay/"
    whole, part = site.api.get(url), site.api.get(url, headers={"Range": "bytes=4-7"})
    assert (whole.headers["Content-Type"], whole.headers["Cache-Control"]) == ("video/mp4", "private, no-cache")
    assert (part.status_code, part.content, part.headers["Content-Range"]) == (
        206,
        b"ftyp",
        f"bytes 4-7/{len(whole.content)}",
    )
    assert part.headers.get("X-Aura") == "1"  # Without it, the player takes a broken clip for a lost connection.
    assert site.client().get(url).status_code == 401
    return whole
