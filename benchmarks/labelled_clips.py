"""Scores a profile on a folder of labelled clips, as they are and after changes that should alter no verdict.

    python -m benchmarks.labelled_clips FOLDER [--profile stable|paper|FILE] [--originals-only]

FOLDER holds the clips and `cases.csv`, which has the column `clip` and one for each event to score, or for `staff` or
`unobserved`. A cell is right if all its labels hold, which have ";" between them. A blank cell is not scored.

    alarm, quiet, unobservable   the verdict is this
    no-alarm                     it is quiet or unobservable
    starts 3.5-4.6               the first episode starts between these seconds
    not-before 3.9               it is quiet, or the first episode starts then or later
    on 5                         an episode covers this second
    off 0-2                      no episode touches these seconds

The changed copies need FFmpeg. docs/alarms.md lists the public clips behind the README's figure, with their labels.
"""

import argparse
import re
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from processing.formats.tables import BadTable, by_column_keys, read_table
from processing.vision.alarms.events import EVENTS
from processing.vision.alarms.profiles import DEFAULT_METHOD, BadProfile, load_profile
from processing.vision.batch import analyze_batch
from processing.vision.video.probe import BadVideo, open_video

from .timing import run

SCORABLE = (*EVENTS, "staff", "unobserved")
SECONDS = re.compile(r"\d+(\.\d+)?")
ORIGINAL = "original"
# FFmpeg's filter for each change, and x264's CRF. 18 is nearly lossless.
CHANGES = {
    "mirrored": ("hflip", 18),
    "480p": ("scale=-2:480", 18),
    "12.5 fps": ("fps=12.5", 18),
    "50 fps": ("framerate=fps=50", 18),
    "compressed": ("null", 30),
    "dark and noisy": ("eq=brightness=-0.08:saturation=0,noise=alls=8:allf=t", 24),
    "sideways": ("transpose=1", 18),
    "shifted by 2 px": ("crop=iw-2:ih:0:0,pad=iw+2:ih:2:0", 18),
    "shifted by 6 px": ("crop=iw:ih-6:0:6,pad=iw:ih+6:0:0", 18),
}


@dataclass(frozen=True)
class Finding:
    """What a run says about one column of the cases."""

    verdict: str
    episodes: list[tuple[float, float]]

    @classmethod
    def in_result(cls, result, column):
        """From `result.json`, where `staff` and `unobserved` are bare lists of episodes."""
        found = result[column]
        if isinstance(found, list):
            found = {"verdict": "alarm" if found else "quiet", "episodes": found}
        return cls(found["verdict"], [(episode["start"], episode["end"]) for episode in found["episodes"]])

    def __str__(self):
        return " ".join([self.verdict, *(f"{start:g}-{end:g}" for start, end in self.episodes)])

    def fits(self, cell):
        """Whether all the labels in a cell hold. Raises ValueError for one that cannot be read."""
        holding = [self._holds(label) for label in cell.split(";")]
        return all(holding)

    def _holds(self, label):
        first_start = self.episodes[0][0] if self.episodes else None
        word, _, rest = label.strip().partition(" ")
        seconds = [float(number) if SECONDS.fullmatch(number) else number for number in rest.replace("-", " ").split()]
        match word, seconds:
            case "alarm" | "quiet" | "unobservable", []:
                return self.verdict == word
            case "no-alarm", []:
                return self.verdict != "alarm"
            case "starts", [float(earliest), float(latest)] if earliest <= latest:
                return first_start is not None and earliest <= first_start <= latest
            case "not-before", [float(earliest)]:
                return self.verdict == "quiet" if first_start is None else first_start >= earliest
            case "on", [float(second)]:
                return self._has_episode_touching(second, second)
            case "off", [float(since), float(until)] if since <= until:
                return not self._has_episode_touching(since, until)
        raise ValueError(f"“{label}” is no label. --help lists them.")

    def _has_episode_touching(self, since, until):
        return any(start <= until and end >= since for start, end in self.episodes)


def read_cases(folder):
    """By clip, its cells that are not blank. Raises BadTable for any mistake, so that none is scored as a verdict."""
    table = read_table(
        (folder / "cases.csv").read_bytes(),
        find_header=by_column_keys(lambda columns: "clip" in columns),
        expected="a column named “clip”",
    )
    for heading, column in zip(table.headings, table.columns, strict=True):
        if column not in ("clip", *SCORABLE):
            raise BadTable(f"The column “{heading}” is none of: {', '.join(SCORABLE)}.")
    cases = {}
    for number, row in table.rows:
        cells = dict(zip(table.columns, row, strict=True))
        clip = folder / cells.pop("clip")
        try:
            if clip in cases:
                raise ValueError("An earlier row has the same clip.")
            open_video(clip).container.close()
            cases[clip] = {column: cell.lower() for column, cell in cells.items() if cell}
            for cell in cases[clip].values():
                Finding("quiet", []).fits(cell)
        except (BadVideo, ValueError) as error:
            raise BadTable(f"Row {number}, {clip.name}: {error}") from error
    if not any(cases.values()):
        raise BadTable("cases.csv has no labels.")
    return cases


def changed_copy(clip, change, path):
    video_filter, crf = CHANGES[change]
    x264 = ["-c:v", "libx264", "-preset", "veryfast", "-crf", crf, "-pix_fmt", "yuv420p"]
    run("ffmpeg", "-v", "error", "-i", clip, "-an", "-vf", video_filter, *x264, path)
    return path


def scored_cells(cases, change, profile):
    """Yields whether each cell is right after one change, and prints those that are not."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        videos = list(cases)
        if change != ORIGINAL:
            videos = [changed_copy(clip, change, scratch / f"{number}.mp4") for number, clip in enumerate(videos)]
        outcomes = analyze_batch(videos, scratch / "results", profile, overlay=False)
        for (clip, cells), (_, result) in zip(cases.items(), outcomes, strict=True):
            for column, cell in cells.items():
                if isinstance(result, BadVideo):
                    found, is_right = f"a refusal: {result}", False
                elif column not in result:
                    found, is_right = "nothing, since the profile does not look for it", False
                else:
                    found = Finding.in_result(result, column)
                    is_right = found.fits(cell)
                if not is_right:
                    print(f"{clip.name}, {change}, {column}: wanted {cell}, got {found}")
                yield is_right


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--profile", default=DEFAULT_METHOD)
    parser.add_argument("--originals-only", action="store_true")
    options = parser.parse_args()
    try:
        profile, cases = load_profile(options.profile), read_cases(options.folder)
    except (BadProfile, BadTable, OSError) as error:
        parser.error(str(error))
    counts = Counter()
    for change in [ORIGINAL] if options.originals_only else [ORIGINAL, *CHANGES]:
        counts.update(scored_cells(cases, change, profile))
    print(f"{counts[True]} of {counts.total()} right")


if __name__ == "__main__":
    main()
