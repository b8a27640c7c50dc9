"""A real scene model with hand-set weights, written as ONNX without the onnx package.

- It reports the bed and the patient, who is in the middle, unless the picture is nearly black (mean under 16).
- It reports staff, at the right, while the picture's right quarter is over 40 grey levels brighter than its left.
  With `staff_on="movement"` it does so instead when over 1% of the picture changed, and with "feedback" when it
  reported any box the time before.

`BOXES` are in its 32x20 input: for a picture of 640x400 or 640x360, multiply by 20.
"""

import json

import numpy as np

WIDTH, HEIGHT = 32, 20
BOXES = {"bed": (16, 9, 12, 16), "staff": (28, 9, 6, 14), "devices": (4, 4, 4, 4), "patient": (16, 8, 10, 12)}
FLOAT, UINT8 = 1, 2


def varint(value):
    return bytes([value]) if value < 128 else bytes([value % 128 + 128]) + varint(value // 128)


def field(number, value):
    if isinstance(value, int):
        return varint(number * 8) + varint(value)
    data = value.encode() if isinstance(value, str) else value
    return varint(number * 8 + 2) + varint(len(data)) + data


def tensor(name, values, stored_in=None):
    values = np.asarray(values, "<f4")
    data = field(9, values.tobytes())
    if stored_in:
        data = field(13, field(1, "location") + field(2, stored_in)) + field(14, 1)
    return field(5, b"".join(field(1, side) for side in values.shape) + field(2, FLOAT) + field(8, name) + data)


def node(kind, inputs, output, **whole_numbers):
    attributes = [field(5, field(1, name) + field(3, value) + field(20, 2)) for name, value in whole_numbers.items()]
    return field(1, b"".join([*(field(1, name) for name in inputs), field(2, output), field(4, kind), *attributes]))


def port(name, kind, shape):
    dimensions = b"".join(field(1, field(1, side)) for side in shape)
    return field(1, name) + field(2, field(1, field(1, kind) + field(2, dimensions)))


def tiny_model(path, *, staff_on="brightness", weights_in=None, **settings):
    weights, bias = np.zeros((HEIGHT, WIDTH, 3, 4)), np.array([-16, 0, -100, -16.0])
    weights[:, :, 0, [0, 3]] = 1 / (WIDTH * HEIGHT)
    if staff_on == "brightness":
        weights[:, 24:, 0, 1], weights[:, :8, 0, 1], bias[1] = 1 / (8 * HEIGHT), -1 / (8 * HEIGHT), -40
    else:
        weights[:, :, {"movement": 1, "feedback": 2}[staff_on], 1], bias[1] = 1 / (WIDTH * HEIGHT), -2.55
    graph = [
        node("Cast", ["image"], "floats", to=FLOAT),
        node("Flatten", ["floats"], "row"),
        node("Gemm", ["row", "weights", "bias"], "evidence"),
        node("Sigmoid", ["evidence"], "sureness"),
        node("Mul", ["sureness", "own_class"], "scores"),
        node("Concat", ["places", "scores", "angles"], "boxes", axis=1),
        tensor("weights", weights.reshape(-1, 4), weights_in),
        tensor("bias", bias),
        tensor("own_class", 0.9 * np.eye(4)[None]),
        tensor("places", np.transpose(list(BOXES.values()))[None]),
        tensor("angles", np.zeros((1, 1, 4))),
        field(11, port("image", UINT8, (1, HEIGHT, WIDTH, 3))),
        field(12, port("boxes", FLOAT, (1, 9, 4))),
    ]
    text = json.dumps({"input": "encoded", "size": [WIDTH, HEIGHT], "best_epoch": 1} | settings)
    metadata = field(14, field(1, "aura.scene") + field(2, text))
    path.write_bytes(field(1, 8) + field(7, b"".join(graph)) + field(8, field(2, 17)) + metadata)
    return path
