"""Ultralytics' network and loss, kept offline. Importing this needs the training environment."""

import io
import os
import tempfile
from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np

# Ultralytics reads these as it is imported, and sends no events or error reports while it thinks itself offline.
# Its font download belongs to its data loader and plots, which are never used here.
_SETTINGS_FOLDER = tempfile.TemporaryDirectory(prefix="aura-ultralytics-")
os.environ.update(
    YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_VERBOSE="false", YOLO_CONFIG_DIR=_SETTINGS_FOLDER.name
)

import onnx  # noqa: E402
import torch  # noqa: E402
import ultralytics  # noqa: E402
from ultralytics.cfg import get_cfg  # noqa: E402
from ultralytics.nn.tasks import OBBModel, load_checkpoint, yaml_model_load  # noqa: E402
from ultralytics.utils.torch_utils import ModelEMA  # noqa: E402

from .boxes import LABELS, SceneBox  # noqa: E402
from .model_file import SETTINGS_KEY, BadModel, ModelSettings  # noqa: E402

ultralytics.settings.update(sync=False)


def build_network(scale: str, weights: Path | None) -> Any:
    """YOLOv5 at `scale` from scratch, or the architecture and weights of a checkpoint; either with an oriented head."""
    source = _checkpoint(weights) if weights else None
    layout = deepcopy(source.yaml) if source else yaml_model_load(f"yolov5{scale}.yaml")
    layout["head"][-1] = [layout["head"][-1][0], 1, "OBB", ["nc", 1]]
    layout["end2end"] = False
    network = OBBModel(layout, nc=len(LABELS), verbose=False)
    network.names = dict(enumerate(LABELS))
    network.args = get_cfg()
    if source:
        network.load(source, verbose=False)
    return network


def _checkpoint(weights: Path) -> Any:
    if not weights.is_file():  # Ultralytics would try to download it.
        raise BadModel(f"{weights} is not a file.")
    try:
        return load_checkpoint(str(weights.resolve()))[0]
    except Exception as error:  # Unpickling can raise anything.
        raise BadModel(f"{weights} is not an Ultralytics .pt checkpoint.") from error


def running_average(network: Any) -> Any:
    """An exponential moving average of the network's weights, which is what gets validated and saved."""
    return ModelEMA(network)


def as_input(images: torch.Tensor) -> torch.Tensor:
    """The network's input, from uint8 RGB with the channels last.

    Training and the exported file both go through this.
    """
    return images.permute(0, 3, 1, 2).float() / 255


def as_batch(examples: list[tuple[np.ndarray, list[SceneBox]]]) -> dict[str, torch.Tensor]:
    """Examples as the batch that Ultralytics' loss takes, but for `img`, which is still to go through `as_input`."""
    height, width = examples[0][0].shape[:2]
    rows = []
    for index, (_, boxes) in enumerate(examples):
        for box in boxes:
            (x, y), (across, down), degrees = box.rectangle
            shape = x / width, y / height, across / width, down / height, np.radians(degrees)
            rows.append((index, LABELS.index(box.label), *shape))
    table = torch.tensor(rows, dtype=torch.float32).reshape(-1, 7)
    images = torch.from_numpy(np.stack([image for image, _ in examples]))
    return {"img": images, "batch_idx": table[:, 0].clone(), "cls": table[:, 1].clone(), "bboxes": table[:, 2:].clone()}


class _Exported(torch.nn.Module):
    def __init__(self, network: Any) -> None:
        super().__init__()
        self.network = network

    def forward(self, image: torch.Tensor) -> torch.Tensor:
        return self.network(as_input(image))[0]


def save_model(network: Any, settings: ModelSettings, path: Path) -> None:
    """Writes the model file, and beside it a .pt checkpoint that a later training can start from."""
    network = deepcopy(network).cpu().eval()
    network.model[-1].shape = None  # drops the anchors cached on the training device
    torch.save({"model": network, "train_args": {}}, path.with_suffix(".pt"))
    width, height = settings.size
    traced = io.BytesIO()
    example = torch.zeros((1, height, width, 3), dtype=torch.uint8)
    torch.onnx.export(_Exported(network).eval(), (example,), traced, opset_version=17, dynamo=False)
    model = onnx.load_from_string(traced.getvalue())
    model.metadata_props.add(key=SETTINGS_KEY, value=settings.model_dump_json())
    path.write_bytes(model.SerializeToString())
