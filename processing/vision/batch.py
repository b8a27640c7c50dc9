"""Many videos to a folder of results, one process a core."""

import json
import multiprocessing
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from ..formats.hashing import file_hash
from .alarms.profiles import Profile
from .alarms.scores import write_frames_csv
from .methods import pose_for
from .parallel import usable_cores
from .pipeline import Analysis, Outputs, analyze
from .pose.bed_region import BedRegion
from .provenance import provenance_now, uses_tracker
from .scene.first_labels import LABEL_FILES, write_first_labels
from .scene.tracked import scene_in
from .video.probe import BadVideo

Outcome = dict[str, Any] | BadVideo


def analyze_batch(
    videos: Sequence[Path],
    out: Path,
    profile: Profile,
    *,
    overlay: bool,
    bed: BedRegion | None = None,
    labels: Sequence[str] = (),
) -> Iterator[tuple[Path, Outcome]]:
    """Yields each video's result folder with its result, or the video with why it was refused.

    `labels` are the formats, of LABEL_FILES, in which the tracker's boxes are written too.
    """
    out.mkdir(parents=True, exist_ok=True)
    processes = min(len(videos), usable_cores())
    threads = usable_cores() // processes
    work = partial(_analyze_into, profile=profile, overlay=overlay, bed=bed, labels=labels, threads=threads)
    folders = _result_folders(videos, out)
    if processes == 1:
        yield from map(work, videos, folders, strict=True)
        return
    # Forking saves each process the imports. No model or thread exists yet, so it is safe.
    with ProcessPoolExecutor(processes, multiprocessing.get_context("fork")) as pool:
        yield from pool.map(work, videos, folders)


def _result_folders(videos: Sequence[Path], out: Path) -> list[Path]:
    """`out/<stem>`, numbered where another input has that stem, in this call or in an earlier one."""
    taken: set[str] = set()  # case-folded, as macOS compares names
    stems = {video.stem.casefold() for video in videos}
    folders = []
    for video in videos:
        stem = video.stem if video.stem.strip(".") else "video"
        name, number = stem, 1
        while (
            name.casefold() in taken
            or (number > 1 and name.casefold() in stems)
            or _holds_another_input(out / name, video)
        ):
            number += 1
            name = f"{stem}-{number}"
        taken.add(name.casefold())
        folders.append(out / name)
    return folders


def _holds_another_input(folder: Path, video: Path) -> bool:
    try:
        recorded = json.loads((folder / "result.json").read_bytes())["input"]
        return recorded["path"] != str(video.resolve()) and recorded["sha256"] != file_hash(video)
    except OSError, ValueError, KeyError:
        return False


def _analyze_into(
    video: Path,
    folder: Path,
    *,
    profile: Profile,
    overlay: bool,
    bed: BedRegion | None,
    labels: Sequence[str],
    threads: int,
) -> tuple[Path, Outcome]:
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".partial-") as name:
        scratch = Path(name)
        provenance = provenance_now(profile)
        try:
            analysis = analyze(
                video,
                profile,
                Outputs(scratch / "overlay.mp4" if overlay else None),
                pose=pose_for(profile, bed),
                threads=threads,
            )
        except BadVideo as refusal:
            return video, refusal
        result = analysis.summary | {
            **(_scene_with_labels(analysis, scratch, labels) if uses_tracker(profile) else {}),
            "input": {"path": str(video.resolve()), "sha256": file_hash(video)},
            "profile": profile.model_dump(mode="json"),
            "bed_region": bed,
            "model_sha256": analysis.model_sha256,
            **provenance,
        }
        with (scratch / "frames.csv").open("w", newline="") as file:
            write_frames_csv(analysis.readings, file)
        (scratch / "result.json").write_text(json.dumps(result, indent=2) + "\n")
        folder.mkdir(exist_ok=True)
        (folder / "overlay.mp4").unlink(missing_ok=True)  # An earlier run's would contradict this result.
        for finished in sorted(scratch.iterdir()):
            finished.replace(folder / finished.name)
    return folder, result


def _scene_with_labels(analysis: Analysis, folder: Path, labels: Sequence[str]) -> dict[str, Any]:
    """Writes the tracker's boxes into the folder in each format, and returns the result's `scene`."""
    scene, size = scene_in(analysis.track), analysis.track.source_size
    for form in labels:
        with (folder / LABEL_FILES[form]).open("wb") as file:
            write_first_labels(scene.boxes_over_time, file, form, size=size, frame_rate=analysis.frame_rate)
    return {"scene": scene.summary}
