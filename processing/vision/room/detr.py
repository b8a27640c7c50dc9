"""The DETR network (Carion et al., arXiv:2005.12872) as an OpenVINO graph, built from its published weights."""

from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

from ..pose.runtime import openvino

STRIDE = 32  # pixels of the input to a cell of the backbone's output
BLOCKS = (3, 4, 6, 3)  # in each stage of ResNet-50
LAYERS = 6  # in the encoder, and in the decoder
WIDTH, HEADS = 256, 8  # of the transformer
EPSILON = 1e-5  # of its normalisations


def positions(rows: int, columns: int) -> np.ndarray:
    """The sine code for the place of each cell in a grid, row by row, which is the network's second input."""
    periods = 10_000 ** (np.arange(0, WIDTH // 2, 2) / (WIDTH // 2))
    places = (np.mgrid[:rows, :columns].reshape(2, -1).T + 1) / (rows, columns)
    angles = 2 * np.pi * places[..., None] / periods
    return np.stack([np.sin(angles), np.cos(angles)], axis=-1).reshape(-1, WIDTH).astype(np.float32)


class DetrGraph:
    """Builds the network, for pictures of any size, from a safetensors file."""

    def __init__(self, file: Path) -> None:
        self._ops = openvino().opset13
        self._weights = safe_open(file, "numpy")

    def model(self) -> Any:
        """From a normalised RGB picture and its `positions` to 100 guesses: class probabilities, and boxes.

        A box is its centre, width and height, as shares of the picture.
        """
        ops = self._ops
        picture = ops.parameter([1, 3, -1, -1], np.float32)
        places = ops.parameter([1, -1, WIDTH], np.float32)
        guesses = self._decoder(self._encoder(self._backbone(picture), places), places)
        classes = ops.softmax(self._linear(guesses, "class_labels_classifier"), 2)
        for layer in range(2):
            guesses = ops.relu(self._linear(guesses, f"bbox_predictor.layers.{layer}"))
        boxes = ops.sigmoid(self._linear(guesses, "bbox_predictor.layers.2"))
        model = openvino().Model([classes, boxes], [picture, places])
        # Weights that are kept in half precision save 70 MB. The sums are still made in full precision.
        openvino()._offline_transformations.compress_model_transformation(model)
        return model

    def _backbone(self, picture: Any) -> Any:
        """ResNet-50, with its output as one token for each cell."""
        ops = self._ops
        resnet = "model.backbone.conv_encoder.model"
        features = ops.relu(self._convolution(picture, f"{resnet}.conv1", f"{resnet}.bn1", stride=2))
        features = ops.max_pool(features, [2, 2], [1, 1], [1, 1], [1, 1], [3, 3]).output(0)
        for stage, blocks in enumerate(BLOCKS, 1):
            for block in range(blocks):
                stride = 2 if stage > 1 and block == 0 else 1
                features = self._bottleneck(features, f"{resnet}.layer{stage}.{block}", stride, widens=block == 0)
        cells = ops.transpose(ops.reshape(features, [1, 0, -1], special_zero=True), [0, 2, 1])
        return self._linear(cells, "model.input_projection")

    def _bottleneck(self, features: Any, name: str, stride: int, *, widens: bool) -> Any:
        inner = self._ops.relu(self._convolution(features, f"{name}.conv1", f"{name}.bn1"))
        inner = self._ops.relu(self._convolution(inner, f"{name}.conv2", f"{name}.bn2", stride=stride))
        inner = self._convolution(inner, f"{name}.conv3", f"{name}.bn3")
        if widens:
            features = self._convolution(features, f"{name}.downsample.0", f"{name}.downsample.1", stride=stride)
        return self._ops.relu(inner + features)

    def _encoder(self, cells: Any, places: Any) -> Any:
        for layer in range(LAYERS):
            name = f"model.encoder.layers.{layer}"
            placed = cells + places
            cells = self._attend(cells, f"{name}.self_attn", asking=placed, keys=placed, values=cells)
            cells = self._feed_forward(cells, name)
        return cells

    def _decoder(self, cells: Any, places: Any) -> Any:
        queries = self._weights.get_tensor("model.query_position_embeddings.weight")[None]
        guesses = self._constant(np.zeros_like(queries))
        queries = self._constant(queries)
        placed_cells = cells + places
        for layer in range(LAYERS):
            name = f"model.decoder.layers.{layer}"
            placed = guesses + queries
            guesses = self._attend(guesses, f"{name}.self_attn", asking=placed, keys=placed, values=guesses)
            placed = guesses + queries
            guesses = self._attend(guesses, f"{name}.encoder_attn", asking=placed, keys=placed_cells, values=cells)
            guesses = self._feed_forward(guesses, name)
        return self._normalised(guesses, "model.decoder.layernorm")

    def _attend(self, tokens: Any, name: str, *, asking: Any, keys: Any, values: Any) -> Any:
        """Adds multi-head attention to the tokens."""
        ops = self._ops

        def by_head(source: Any, projection: str) -> Any:
            projected = self._linear(source, f"{name}.{projection}_proj")
            return ops.transpose(ops.reshape(projected, [1, -1, HEADS, WIDTH // HEADS], False), [0, 2, 1, 3])

        heads = ops.scaled_dot_product_attention(by_head(asking, "q"), by_head(keys, "k"), by_head(values, "v"))
        joined = ops.reshape(ops.transpose(heads, [0, 2, 1, 3]), [1, -1, WIDTH], False)
        return self._normalised(tokens + self._linear(joined, f"{name}.out_proj"), f"{name}_layer_norm")

    def _feed_forward(self, tokens: Any, name: str) -> Any:
        hidden = self._ops.relu(self._linear(tokens, f"{name}.fc1"))
        return self._normalised(tokens + self._linear(hidden, f"{name}.fc2"), f"{name}.final_layer_norm")

    def _convolution(self, features: Any, name: str, norm: str, *, stride: int = 1) -> Any:
        """A convolution, with the batch normalisation that follows it folded in."""
        gain, bias = self._weight_and_bias(norm)
        gain /= np.sqrt(self._weights.get_tensor(f"{norm}.running_var") + EPSILON)
        bias -= gain * self._weights.get_tensor(f"{norm}.running_mean")
        kernel = self._weights.get_tensor(f"{name}.weight")
        kernel *= gain[:, None, None, None]
        padding = [kernel.shape[-1] // 2] * 2
        convolved = self._ops.convolution(features, self._constant(kernel), [stride] * 2, padding, padding, [1, 1])
        return convolved + self._constant(bias[None, :, None, None])

    def _linear(self, tokens: Any, name: str) -> Any:
        weight, bias = self._weight_and_bias(name)
        product = self._ops.matmul(tokens, self._constant(weight.reshape(len(bias), -1)), False, True)
        return product + self._constant(bias)

    def _normalised(self, tokens: Any, name: str) -> Any:
        gain, bias = map(self._constant, self._weight_and_bias(name))
        return self._ops.mvn(tokens, np.array([2]), True, EPSILON, "inside_sqrt") * gain + bias

    def _weight_and_bias(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self._weights.get_tensor(f"{name}.weight"), self._weights.get_tensor(f"{name}.bias")

    def _constant(self, values: np.ndarray) -> Any:
        return self._ops.constant(values, shared_memory=True)
