"""Helps to match a page's HTML whatever its indentation."""

import re


def tight(response):
    """Returns the page on one line, with no white space next to a tag."""
    return re.sub(r" ?(<[^>]*>) ?", r"\1", " ".join(response.text.split()))
