"""Finding the bed, staff, devices and patient in blurred pictures, without PyTorch."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from ..pose.runtime import Network
from ..video.picture import Picture
from .boxes import LABELS, SceneBox
from .encoding import Fitter
from .model_file import BadModel, ModelSettings, checked_settings, read_content
from .sequence import CONFIDENT, ClipState

__all__ = ["BadModel", "SceneDetector"]


class SceneDetector:
    """Runs a scene model on one clip. Raises BadModel for a file that is not a usable model.

    Make one for each clip, after any fork. Give it a blurred picture every `sample_seconds`, in order.
    """

    def __init__(self, path: Path, *, least_score: float = CONFIDENT) -> None:
        self.settings, self._network = _compiled(read_content(path))
        self.sample_seconds = self.settings.sample_seconds
        self._fitter = Fitter(self.settings.size)
        self._state = ClipState(self.settings.input, least_score)

    def detect(self, picture: Picture) -> list[SceneBox]:
        """Boxes in the picture's pixels, the surest first."""
        (output,) = self._network(self._state.input_for(self._fitter(picture)))
        scale = self._fitter.scale((picture.frame.width, picture.frame.height))
        return [box.moved(1 / scale) for box in self._state.boxes_from(output)]


@lru_cache(maxsize=8)
def _compiled(content: bytes) -> tuple[ModelSettings, Network]:
    settings = checked_settings(content)
    width, height = settings.size
    try:
        network = Network.read(content, [0])
        (output,) = network(np.zeros((height, width, 3), np.uint8))
    except Exception as error:  # OpenVINO's front ends raise classes with no common base.
        raise BadModel("The model's network is damaged, or does not fit its settings.") from error
    if output.ndim != 2 or len(output) != len(LABELS) + 5:
        raise BadModel("The model's output is not oriented boxes for bed, staff, devices and patient.")
    return settings, network
