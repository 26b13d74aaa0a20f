"""Plain multilayer perceptrons, and the file that holds them."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Layers = list[Floats]
"""Weights and biases in turn, from the input on."""


def forward(layers: Layers, inputs: Floats) -> Floats:
    signal = inputs @ layers[0] + layers[1]
    for weights, bias in zip(layers[2::2], layers[3::2], strict=True):
        signal = np.maximum(signal, 0) @ weights + bias
    return signal


def load(path: Path) -> dict[str, Layers]:
    networks: dict[str, Layers] = {}
    with np.load(path) as file:
        for key in sorted(file):
            networks.setdefault(key.split(".")[0], []).append(file[key].astype(np.float32))
    return networks


def save(path: Path, networks: Mapping[str, Layers]) -> None:
    arrays = {
        f"{name}.{index:02}": layer.astype(np.float16)
        for name, layers in networks.items()
        for index, layer in enumerate(layers)
    }
    np.savez_compressed(path, allow_pickle=False, **arrays)
