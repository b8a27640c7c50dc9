"""A trained model: one ONNX file that carries its own settings.

Its input is uint8 RGB of shape (1, height, width, 3). Its output has shape (1, 9, candidates), with rows for the
centre's x and y, the width, the height, a score for each label, and the clockwise angle in radians.
"""

from pathlib import Path
from typing import Annotated, Literal

from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import DecodeError
from google.protobuf.unknown_fields import UnknownFieldSet
from pydantic import BaseModel, Field, ValidationError, field_validator

from .boxes import LABELS
from .encoding import SAMPLE_SECONDS

SETTINGS_KEY = "aura.scene"  # among the ONNX metadata
MAX_MODEL_BYTES = 512 * 1024**2
NOT_A_MODEL = "The file is not a scene model. Use an .onnx file written by `aura scene train`."

# Field numbers from onnx.proto: every way from a model to a tensor.
_NESTED = {
    "model": {7: "graph", 20: "training", 25: "function"},
    "training": {1: "graph", 2: "graph"},
    "function": {7: "node", 11: "attribute"},
    "graph": {1: "node", 5: "tensor", 15: "sparse"},
    "node": {5: "attribute"},
    "attribute": {5: "tensor", 6: "graph", 10: "tensor", 11: "graph", 22: "sparse", 23: "sparse"},
    "sparse": {1: "tensor", 2: "tensor"},
    "tensor": {},
}
_METADATA, _EXTERNAL_DATA = 14, 13

Input = Literal["encoded", "rgb"]
Side = Annotated[int, Field(ge=16, le=2048)]  # pixels


class BadModel(Exception):
    """The file cannot be used. The message names the cause, for the person who supplied it."""


class ModelSettings(BaseModel, frozen=True):
    format: Literal[1] = 1
    input: Input
    size: tuple[Side, Side]  # width, height
    classes: tuple[str, ...] = LABELS
    sample_seconds: float = Field(SAMPLE_SECONDS, ge=0.01, le=10)
    best_epoch: int = Field(ge=0)
    epochs: int = Field(0, ge=0)  # how many were run
    seed: int = 0
    seen_clips: tuple[str, ...] = ()  # hashes of the training and validation videos, which no test may use

    @field_validator("classes")
    @classmethod
    def _known(cls, classes: tuple[str, ...]) -> tuple[str, ...]:
        if classes != LABELS:
            raise ValueError(f"must be {', '.join(LABELS)}")
        return classes


def read_content(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_MODEL_BYTES:
            raise BadModel(f"The model is larger than {MAX_MODEL_BYTES // 1024**2} MB.")
        return path.read_bytes()
    except OSError as error:
        raise BadModel(f"The model cannot be read: {error.strerror}.") from error


def checked_settings(content: bytes) -> ModelSettings:
    try:
        entries = [dict(_fields(entry)) for number, entry in _fields(content) if number == _METADATA]
        text = next((entry.get(2) for entry in entries if entry.get(1) == SETTINGS_KEY.encode()), None)
        if text is None:
            raise BadModel(NOT_A_MODEL)
        _refuse_external_data(content, "model")
        return ModelSettings.model_validate_json(text)
    except (DecodeError, RecursionError) as error:
        raise BadModel(NOT_A_MODEL) from error
    except ValidationError as error:
        problem = error.errors()[0]
        where = " ".join(map(str, problem["loc"])) or "JSON"
        raise BadModel(f"The model's settings are not valid ({where}: {problem['msg']}).") from error


def _refuse_external_data(message: bytes, kind: str) -> None:
    """Even for a model given as bytes, OpenVINO opens the files that its tensors name."""
    for number, inner in _fields(message):
        if kind == "tensor" and number == _EXTERNAL_DATA:
            raise BadModel("The model keeps its weights in other files. It must be one file.")
        if number in _NESTED[kind]:
            _refuse_external_data(inner, _NESTED[kind][number])


def _fields(message: bytes) -> list[tuple[int, bytes]]:
    fields = UnknownFieldSet(Empty.FromString(message))
    return [(field.field_number, data) for field in fields if isinstance(data := field.data, bytes)]
