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
    import openvino._offline_transformations
    import openvino.opset13

    return openvino


class Network:
    """A compiled network, which threads may share.

    Create it after any fork.
    """

    def __init__(self, model: Any) -> None:
        self._request = openvino().Core().compile_model(model, "CPU", OPTIONS).create_infer_request()
        self._turn = threading.Lock()

    @classmethod
    def read(cls, file: Path | bytes, outputs: Sequence[int]) -> Network:
        """The network in a model file. Only the layers that `outputs` need are run."""
        whole = openvino().Core().read_model(file)
        return cls(openvino().Model([whole.get_results()[index] for index in outputs], whole.get_parameters()))

    def __call__(self, *inputs: np.ndarray) -> list[np.ndarray]:
        """Runs it on one image and whatever else it takes. Inputs and outputs have no batch axis."""
        with self._turn:
            outputs = self._request.infer([each[None] for each in inputs], share_inputs=True)
            return [output[0] for output in outputs.to_tuple()]
