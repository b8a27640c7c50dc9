"""Running a network on the CPU with OpenVINO."""

import sys
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

# Full precision and one thread: results then differ neither between processors' modes nor with load.
OPTIONS = {"INFERENCE_PRECISION_HINT": "f32", "INFERENCE_NUM_THREADS": 1, "ENABLE_CPU_PINNING": False}


@cache
def openvino() -> Any:
    """The OpenVINO module, imported without the part that reports usage."""
    # Importing this converter sends a usage event, and `import openvino` imports it unless it cannot.
    sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]
    import openvino

    return openvino


class Network:
    """A compiled network, which threads may share.

    Create it after any fork. Only the layers that `outputs` need are run.
    """

    def __init__(self, file: Path | bytes, outputs: Sequence[int]) -> None:
        core = openvino().Core()
        whole = core.read_model(file)
        model = openvino().Model([whole.get_results()[index] for index in outputs], whole.get_parameters())
        self._request = core.compile_model(model, "CPU", OPTIONS).create_infer_request()
        self._turn = threading.Lock()

    def __call__(self, image: np.ndarray) -> list[np.ndarray]:
        """Runs it on one image, and returns each chosen output without its batch axis."""
        with self._turn:
            return [output[0] for output in self._request.infer(image[None], share_inputs=True).to_tuple()]
