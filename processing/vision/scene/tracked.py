"""The scene as the tracker saw it: visits, care and boxes with no trained model."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..pose.track import Track
from .care import care_summary

SAMPLE_SECONDS = 0.2  # between looks at the boxes, as for a scene model
STILL = 0.01  # of the picture's width or height; boxes that moved less are not stored again
THINNEST = 0.005  # of the picture's width or height; less of a box in the picture is no box


@dataclass(frozen=True)
class TrackedScene:
    """What a run stores about the scene, in the same forms as a scene model's."""

    summary: dict[str, Any]  # the result's `scene`
    boxes_over_time: dict[str, Any]  # the samples in which the boxes changed. Each holds until the next.


def scene_in(track: Track) -> TrackedScene:
    """The staff's visits and minutes of care in a track, and its boxes of the bed, the patient and the staff."""
    times = track.observations["time"]
    due = np.flatnonzero(np.diff(np.floor(times / SAMPLE_SECONDS + 1e-3), prepend=-np.inf))
    labels, edges = _labelled_edges(_boxes_at(due, track))
    samples: list[dict[str, Any]] = [
        {
            "time": round(float(times[due[row]]), 3),
            "frame": int(due[row]),
            "boxes": _as_json(labels, edges[row], track.source_size),
        }
        for row in _changes(edges)
    ]
    found = sorted({box["label"] for sample in samples for box in sample["boxes"]})
    care = care_summary(times.tolist(), track.observations["staff"].tolist(), track.duration)
    return TrackedScene(
        summary=care | {"source": "tracker", "model": None, "model_sha256": None, "found": found},
        boxes_over_time={"size": track.source_size, "frame_count": len(times), "samples": samples},
    )


def _boxes_at(frames: np.ndarray, track: Track) -> dict[str, np.ndarray]:
    """By label, its box or boxes in each of these frames."""
    fields = {"bed": "bed_box", "patient": "patient_box", "staff": "staff_boxes"}
    return {label: track.observations[field][frames] for label, field in fields.items()}


def _labelled_edges(boxes: dict[str, np.ndarray]) -> tuple[list[str], np.ndarray]:
    """The label of each place for a box, and for each sample and place the edges inside the picture, or NaN."""
    places = {label: column.reshape(len(column), -1, 4) for label, column in boxes.items()}
    edges = np.concatenate(list(places.values()), axis=1).clip(0, 1)
    is_box = (edges[..., 2:] - edges[..., :2] >= THINNEST).all(axis=-1)
    edges[~is_box] = np.nan
    return [label for label, column in places.items() for _ in range(column.shape[1])], edges


def _changes(edges: np.ndarray) -> list[int]:
    """The first sample, and each in which a box has come, gone or moved since the last one that was chosen."""
    comparable = np.nan_to_num(edges, nan=-1).reshape(len(edges), -1)
    chosen = [0]
    for row in np.flatnonzero(np.diff(comparable, axis=0).any(axis=1)) + 1:
        if np.abs(comparable[row] - comparable[chosen[-1]]).max() >= STILL:
            chosen.append(int(row))
    return chosen


def _as_json(labels: list[str], edges: np.ndarray, size: tuple[int, int]) -> list[dict[str, Any]]:
    """One sample's boxes as `SceneBox.as_json` has them. The tracker gives no scores, so each is 1."""
    pixels = (edges * np.tile(size, 2)).round(1).tolist()
    return [
        {"label": label, "score": 1, "corners": [[left, top], [right, top], [right, bottom], [left, bottom]]}
        for label, (left, top, right, bottom) in zip(labels, pixels, strict=True)
        if not np.isnan(left)
    ]
