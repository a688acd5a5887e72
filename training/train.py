"""Train the two networks and write their weights: ``python -m training.train DATA``."""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from torch.nn.utils import fuse_conv_bn_eval

from sheetgen.scan.network import MODEL, MODEL_FORMAT
from training.examples import examples
from training.writers import training_writers

SEED = 21
BATCH = 128
_PARTS = ("weights", "bias")

# The layers of each network as (width, stride), and its share of the epochs.
NETWORKS = {
    "writing": (((16, 2), (40, 2), (40, 1), (72, 2), (72, 1), (128, 2), (128, 1)), 1.0),
    "head": (((16, 2), (24, 2), (24, 1), (48, 2), (64, 2), (64, 1)), 0.5),
}


def build(layers, inputs, classes):
    blocks = []
    for width, stride in layers:
        side = 3 if blocks else 5
        convolution = nn.Conv2d(inputs, width, side, stride, side // 2, bias=False)
        blocks.append(nn.Sequential(convolution, nn.BatchNorm2d(width), nn.ReLU(inplace=True)))
        inputs = width
    return nn.Sequential(*blocks, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(inputs, classes))


def shipped(name):
    """The network as the package holds it, to be trained on."""
    with np.load(MODEL) as model:
        strides = model[f"{name}.strides"]
        *blocks, (weights, bias) = (
            [torch.from_numpy(model[f"{name}.{index}.{part}"]).float() for part in _PARTS]
            for index in range(len(strides))
        )
    net = nn.Sequential()
    for (kernel, offset), stride in zip(blocks, strides.tolist(), strict=False):
        side, _, inputs, width = kernel.shape
        convolution = nn.Conv2d(inputs, width, side, stride, side // 2)
        convolution.load_state_dict({"weight": kernel.permute(3, 2, 0, 1), "bias": offset})
        net.append(nn.Sequential(convolution, nn.ReLU(inplace=True)))
    last = nn.Linear(*weights.shape)
    last.load_state_dict({"weight": weights.T, "bias": bias})
    return net.extend([nn.AdaptiveAvgPool2d(1), nn.Flatten(), last])


def shaken(views):
    """A batch as it looks when the sheet was not straightened quite right."""
    batch = views.permute(0, 3, 1, 2).float() / 255
    spread = torch.tensor([[0.05, 0.03, 0.05], [0.03, 0.05, 0.05]])
    moves = torch.eye(2, 3) + torch.randn(len(batch), 2, 3) * spread
    grid = functional.affine_grid(moves, batch.shape, align_corners=False)
    batch = functional.grid_sample(batch, grid, padding_mode="border", align_corners=False)
    batch *= torch.empty(len(batch), 1, 1, 1).uniform_(0.75, 1.2)
    return batch.contiguous(memory_format=torch.channels_last)


def train(name, views, labels, epochs, refine):
    layers, share = NETWORKS[name]
    views, labels = torch.from_numpy(views), torch.from_numpy(labels)
    net = shipped(name) if refine else build(layers, views.shape[-1], labels.shape[-1])
    net, rate = net.to(memory_format=torch.channels_last), 4e-4 if refine else 5e-3
    steps = int(epochs * share * len(views) / BATCH)
    order = torch.cat([torch.randperm(len(views)) for _ in range(int(epochs) + 1)])
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.15)
    losses = []
    for step, chosen in enumerate(order.split(BATCH)[:steps], 1):
        batch = shaken(views[chosen])
        with torch.autocast("cpu", enabled=refine):
            scores = net(batch).float()
        loss = functional.cross_entropy(scores, labels[chosen], label_smoothing=0.002)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 500 == 0:
            print(f"{name}: step {step} of {steps}, loss {np.mean(losses[-500:]):.4f}", flush=True)
    return net.eval()


def exported(name, net):
    """The arrays that ``sheetgen.scan.network`` reads, with the batch norms folded in."""
    *blocks, _, _, last = net
    fused = [fuse_conv_bn_eval(*block[:2]) if len(block) > 2 else block[0] for block in blocks]
    weights = [layer.weight.permute(2, 3, 1, 0) for layer in fused] + [last.weight.T]
    arrays = {f"{name}.strides": np.array([layer.stride[0] for layer in fused] + [1])}
    for index, (weight, layer) in enumerate(zip(weights, [*fused, last], strict=True)):
        arrays[f"{name}.{index}.weights"] = weight.detach().contiguous().half().numpy()
        arrays[f"{name}.{index}.bias"] = layer.bias.detach().numpy()
    return arrays


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that training/fetch.sh filled")
    parser.add_argument("--cells", type=int, default=480_000)
    parser.add_argument("--epochs", type=float, default=10)
    parser.add_argument("--out", type=Path, default=MODEL)
    parser.add_argument("--refine", choices=NETWORKS, help="go on training this shipped network")
    options = parser.parse_args()
    torch.manual_seed(SEED)
    torch.set_num_threads(2)
    lessons = examples(training_writers(options.data), options.cells, np.random.default_rng(SEED))
    arrays = dict(np.load(MODEL)) if options.refine else {"format": np.array(MODEL_FORMAT)}
    for name in [options.refine] if options.refine else NETWORKS:
        arrays |= exported(name, train(name, *lessons[name], options.epochs, bool(options.refine)))
    np.savez_compressed(options.out, **arrays)


if __name__ == "__main__":
    main()
