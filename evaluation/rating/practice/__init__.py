"""The drawn practice clip for studies that choose none of their own.

`python -m evaluation.rating.practice` redraws it.
"""

from pathlib import Path

CLEAN = Path(__file__).with_name("clean.mp4")
OVERLAY = Path(__file__).with_name("overlay.mp4")
