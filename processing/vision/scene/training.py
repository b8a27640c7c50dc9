"""The training loop. Importing this needs the training environment.

Ultralytics' own trainer reads fixed image files and validates them one by one. Here the blue channel is drawn afresh
in each epoch, and the best epoch is chosen as the model will be used: on whole clips, with its own feedback.
"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ..parallel import usable_cores
from .examples import Examples, StoredClip
from .metrics import Tally
from .model_file import BadModel, Input, ModelSettings
from .schedule import EarlyStopping, Recipe, learning_rate
from .sequence import FAINT, ClipState
from .yolo_network import as_batch, as_input, build_network, running_average, save_model

WEIGHT_DECAY = 0.01
LONGEST_GRADIENT = 10.0  # a gradient with a larger norm is scaled down to this
MOST_LOADERS = 8  # processes that prepare batches for a GPU


def train(
    clips: Sequence[StoredClip],
    validation: Sequence[StoredClip],
    path: Path,
    *,
    kind: Input,
    recipe: Recipe,
    weights: Path | None,
    report: Callable[[str], None],
) -> ModelSettings:
    """Trains a model, writes its best epoch to `path`, and returns its settings. `report` gets a line for each epoch.

    Raises BadModel if `weights` is no checkpoint, or if the recipe asks for a GPU that is not there.
    """
    torch.manual_seed(recipe.seed)
    device = torch.device(recipe.device or ("cuda" if torch.cuda.is_available() else "cpu"))
    on_gpu = device.type == "cuda"
    if on_gpu and not torch.cuda.is_available():
        raise BadModel("PyTorch finds no CUDA device. Leave out --device to train on the CPU.")
    network = build_network(recipe.scale, weights).to(device, memory_format=torch.channels_last)
    average = running_average(network)
    optimiser = _optimiser(network)
    stopping = EarlyStopping(recipe.patience)
    examples = Examples(clips, kind, recipe.seed)
    steps = max(1, len(examples) // recipe.batch)
    batches = iter(
        torch.utils.data.DataLoader(
            examples,
            batch_sampler=_shuffled(len(examples), steps, recipe),
            collate_fn=as_batch,
            num_workers=min(MOST_LOADERS, usable_cores() - 1) if on_gpu else 0,
            pin_memory=on_gpu,
        )
    )
    for epoch in range(recipe.epochs):
        network.train()
        for step in range(epoch * steps, (epoch + 1) * steps):
            for group in optimiser.param_groups:
                group["lr"] = learning_rate(step, recipe.epochs * steps)
            batch = {name: values.to(device, non_blocking=True) for name, values in next(batches).items()}
            network.loss(batch, network(as_input(batch["img"])))[0].sum().backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), LONGEST_GRADIENT)
            optimiser.step()
            optimiser.zero_grad()
            average.update(network)
        stopping.scores.append(_validate(average.ema, validation, kind, device, recipe.batch))
        report(f"{kind}, epoch {epoch + 1}: validation mAP@.5 {stopping.scores[-1]:.3f}")
        if stopping.best_epoch == epoch + 1:
            best = {name: values.clone() for name, values in average.ema.state_dict().items()}
        if stopping.exhausted:
            break
    average.ema.load_state_dict(best)
    settings = ModelSettings(
        input=kind,
        size=clips[0].size,
        best_epoch=stopping.best_epoch,
        epochs=len(stopping.scores),
        seed=recipe.seed,
        seen_clips=tuple(sorted(clip.file.name for clip in (*clips, *validation))),
    )
    save_model(average.ema, settings, path)
    return settings


def _optimiser(network: Any) -> Any:
    """AdamW, with weight decay on the kernels but not on biases and normalisation."""
    learning = [values for values in network.parameters() if values.requires_grad]
    kernels = [each for each in learning if each.ndim > 1]
    others = [each for each in learning if each.ndim <= 1]
    return torch.optim.AdamW([{"params": kernels, "weight_decay": WEIGHT_DECAY}, {"params": others, "weight_decay": 0}])


def _shuffled(count: int, steps: int, recipe: Recipe) -> Iterator[list[tuple[int, int]]]:
    """Each batch of each epoch, as keys of `Examples`."""
    rng = np.random.default_rng(recipe.seed)
    for epoch in range(recipe.epochs):
        for indices in np.array_split(rng.permutation(count)[: steps * recipe.batch], steps):
            yield [(epoch, index) for index in indices.tolist()]


def _validate(network: Any, clips: Sequence[StoredClip], kind: Input, device: Any, batch: int) -> float:
    """The network's mAP@.5 on the clips.

    They advance side by side, since each sample needs the boxes of the one before.
    """
    tally = Tally()
    for first in range(0, len(clips), batch):
        running = [(clip, ClipState(kind, FAINT)) for clip in clips[first : first + batch]]
        for index in range(max(len(clip.boxes) for clip, _ in running)):
            running = [(clip, state) for clip, state in running if index < len(clip.boxes)]
            images = np.stack([state.input_for(clip.picture(index)) for clip, state in running])
            with torch.no_grad():
                outputs = network(as_input(torch.from_numpy(images).to(device)))[0].cpu().numpy()
            for (clip, state), output in zip(running, outputs, strict=True):
                predicted = state.boxes_from(output)
                if truth := clip.boxes[index]:
                    tally.add_frame(predicted, truth)
    return tally.mean_average_precision()
