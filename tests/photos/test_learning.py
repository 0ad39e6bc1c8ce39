"""Training the photo network."""

import io
import subprocess
import sys

import numpy as np
import pytest

from blokus.solver import FormatError
from blokus.solver.formats.photo import network
from support import ROOT
from training.photos import examples, learning


def stored(version):
    file = io.BytesIO()
    np.savez_compressed(file, version=version, **network.bundled())
    return file.getvalue()


def test_only_a_whole_file_of_this_version_gives_layers():
    whole = stored(network.WEIGHTS_VERSION)
    assert network.layers_in(whole).keys() == network.bundled().keys()
    for content in b"", b"some text", whole[:-100], stored(network.WEIGHTS_VERSION + 1):
        with pytest.raises(FormatError, match="not a whole file of photo weights"):
            network.layers_in(content)


@pytest.mark.slow
def test_the_command_writes_weights_that_load(tmp_path):
    def train():
        command = [sys.executable, "-m", "training.photos", tmp_path, "--start", start]
        small = ["--pictures=2", "--steps=30"]
        return subprocess.run(command + small, cwd=ROOT, capture_output=True, text=True)

    start = tmp_path / "start.npz"
    refused = train()
    assert refused.returncode == 2 and "start.npz" in refused.stderr
    start.write_bytes(stored(network.WEIGHTS_VERSION))
    assert "step 30" in train().stdout
    made = network.layers_in((tmp_path / "weights.npz").read_bytes())
    assert 0 < np.abs(made["out"] - network.bundled()["out"]).max() < 0.5


@pytest.mark.slow
def test_back_propagation_agrees_with_finite_differences(monkeypatch):
    monkeypatch.setattr(examples, "GAMES", range(1))
    image, labels = examples.example(0)
    labels[0], labels[1] = examples.ANY_COLOUR, examples.HIDDEN
    layers = {name: layer.astype("f8") for name, layer in learning.random_layers(6).items()}
    slopes, luck = learning.gradients(layers, image, labels)[0], np.random.default_rng(0)
    for name, layer in layers.items():
        way = luck.normal(size=layer.shape)
        up, down = (
            learning.gradients(layers | {name: layer + step * way}, image, labels)[1]
            for step in (1e-7, -1e-7)
        )
        assert (slopes[name] * way).sum() == pytest.approx((up - down) / 2e-7, rel=0.02)
