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

from processing.formats.validation import problems_in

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
_METADATA = 14  # of a model
_KEY, _VALUE = 1, 2  # of a metadata entry
_EXTERNAL_DATA = 13  # of a tensor

Input = Literal["encoded", "rgb"]
Side = Annotated[int, Field(ge=16, le=2048)]  # pixels


class BadModel(Exception):
    """The file cannot be used. The message names the cause, for the person who supplied it."""


class ModelSettings(BaseModel, frozen=True):
    """What a model file says of itself: the input that it takes, and how it was trained."""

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
    """A model file's bytes. Raises BadModel if it cannot be read or is larger than MAX_MODEL_BYTES."""
    try:
        if path.stat().st_size > MAX_MODEL_BYTES:
            raise BadModel(f"The model is larger than {MAX_MODEL_BYTES // 1024**2} MB.")
        return path.read_bytes()
    except OSError as error:
        raise BadModel(f"The model cannot be read: {error.strerror}.") from error


def checked_settings(content: bytes) -> ModelSettings:
    """The settings in a model file's bytes.

    Raises BadModel if they are missing or not valid, or if the model refers to other files.
    """
    try:
        entries = [dict(_fields(entry)) for number, entry in _fields(content) if number == _METADATA]
        text = next((entry.get(_VALUE) for entry in entries if entry.get(_KEY) == SETTINGS_KEY.encode()), None)
        if text is None:
            raise BadModel(NOT_A_MODEL)
        _refuse_external_data(content, "model")
        return ModelSettings.model_validate_json(text)
    except (DecodeError, RecursionError) as error:
        raise BadModel(NOT_A_MODEL) from error
    except ValidationError as error:
        raise BadModel(f"The model's settings are not valid ({problems_in(error)[0]}).") from error


def _refuse_external_data(message: bytes, kind: str) -> None:
    """Raises BadModel if a tensor names another file.

    Even for a model given as bytes, OpenVINO opens the files that its tensors name.
    """
    for number, inner in _fields(message):
        if kind == "tensor" and number == _EXTERNAL_DATA:
            raise BadModel("The model keeps its weights in other files. It must be one file.")
        if number in _NESTED[kind]:
            _refuse_external_data(inner, _NESTED[kind][number])


def _fields(message: bytes) -> list[tuple[int, bytes]]:
    """A protobuf message's strings and inner messages, each with its field number. It needs no schema."""
    fields = UnknownFieldSet(Empty.FromString(message))
    return [(field.field_number, data) for field in fields if isinstance(data := field.data, bytes)]
