"""Small convolutional networks, run with NumPy. ``tools/training/train.py`` makes their weights."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sheetgen.scan.views import Array

MODEL = Path(__file__).with_name("model.npz")
MODEL_FORMAT = 2

# The classes of the networks "writing" and "second", which both read a cell's writing box. Classes
# 1 to 6 are the digits. The two were trained apart, so they are seldom sure of the same mistake.
CROSSED, EMPTY, MUDDLED, SLASHED = 0, 7, 8, 9
WRITING_CLASSES = 10

# The network "head" sees a cell's die and tick box. Its class is 2 * the die's state + ticked.
DIE_CLEAN, DIE_STRUCK, DIE_WRITTEN_ON = range(3)
HEAD_CLASSES = 6


def classify(network: str, views: Array) -> tuple[Array, Array]:
    """For each view, the probability of each class, and its *shape*: the last layer's input."""
    *layers, (last_weights, last_bias, _) = layers_of(network)
    values = views.astype(np.float32) / 255
    for weights, bias, stride in layers:
        values = np.maximum(_convolved(values, weights, stride) + bias, 0)
    shapes = values.mean((1, 2))
    scores = shapes @ last_weights + last_bias
    odds = np.exp(scores - scores.max(1, keepdims=True), dtype=float)
    return odds / odds.sum(1, keepdims=True), shapes


def die_states(heads: Array) -> Array:
    """From the answers of "head": for each cell, the probability of each state of its die."""
    return np.asarray(heads.reshape(-1, 3, 2).sum(2))


def _convolved(values: Array, weights: Array, stride: int) -> Array:
    """``values`` is (view, y, x, layer), and ``weights`` is (y, x, layer, new layer)."""
    side = len(weights)
    edge = (side // 2, side // 2)
    padded = np.pad(values, ((0, 0), edge, edge, (0, 0)))
    windows = sliding_window_view(padded, (side, side), (1, 2))[:, ::stride, ::stride]
    return np.tensordot(windows.transpose(0, 1, 2, 4, 5, 3), weights, 3)


@cache
def layers_of(network: str) -> list[tuple[Array, Array, int]]:
    """Each layer's weights, bias and stride. Weights are stored as bytes with a scale a channel."""
    with np.load(MODEL) as model:
        return [
            (
                model[f"{network}.{index}.weights"] * model[f"{network}.{index}.units"],
                model[f"{network}.{index}.bias"],
                int(stride),
            )
            for index, stride in enumerate(model[f"{network}.strides"])
        ]
