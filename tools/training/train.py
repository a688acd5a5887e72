"""Train the networks and write their weights: ``python -m tools.training.train DATA``."""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from torch.nn.utils import fuse_conv_bn_eval

from sheetgen.scan.network import MODEL, MODEL_FORMAT, layers_of
from tools.training.examples import examples
from tools.training.writers import training_writers

SEED = 21
BATCH = 128

# Each network's layers as (width, stride), the examples that it learns from, and its share of the
# epochs.
_WRITING = ((16, 2), (40, 2), (40, 1), (72, 2), (72, 1), (128, 2), (128, 1)), "writing", 1.0
NETWORKS = {
    "writing": _WRITING,
    "second": _WRITING,
    "head": (((16, 2), (24, 2), (24, 1), (48, 2), (64, 2), (64, 1)), "head", 0.5),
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
    """The network with the weights that the package ships, for further training."""
    *blocks, (weights, bias, _) = (
        (torch.from_numpy(weights), torch.from_numpy(bias), stride)
        for weights, bias, stride in layers_of(name)
    )
    net = nn.Sequential()
    for kernel, offset, stride in blocks:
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


def train(name, training_data, epochs, refine, quick):
    layers, kind, share = NETWORKS[name]
    views, labels = map(torch.from_numpy, training_data[kind])
    net = shipped(name) if refine else build(layers, views.shape[-1], labels.shape[-1])
    net, rate = net.to(memory_format=torch.channels_last), 4e-4 if refine else 5e-3
    steps = int(epochs * share * len(views) / BATCH)
    order = torch.cat([torch.randperm(len(views)) for _ in range(int(epochs) + 1)])
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.15)
    losses, answer = [], torch.compile(net, disable=not quick)
    for step, chosen in enumerate(order.split(BATCH)[:steps], 1):
        batch = shaken(views[chosen])
        with torch.autocast("cpu", enabled=quick):
            scores = answer(batch).float()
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
        units = weight.detach().abs().flatten(0, -2).amax(0).clamp(min=1e-12) / 127
        arrays[f"{name}.{index}.weights"] = (weight / units).round().char().contiguous().numpy()
        arrays[f"{name}.{index}.units"] = units.numpy()
        arrays[f"{name}.{index}.bias"] = layer.bias.detach().numpy()
    return arrays


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that tools/training/fetch.sh filled")
    parser.add_argument("--cells", type=int, default=480_000)
    parser.add_argument("--epochs", type=float, default=10)
    parser.add_argument("--out", type=Path, default=MODEL)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--only", choices=NETWORKS, nargs="+", help="keep the other networks")
    parser.add_argument("--refine", action="store_true", help="go on from the shipped weights")
    parser.add_argument("--quick", action="store_true", help="compiled, and in bfloat16")
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(2)
    rng = np.random.default_rng(options.seed)
    training_data = examples(training_writers(options.data), options.cells, rng)
    arrays = dict(np.load(MODEL)) if options.only else {"format": np.array(MODEL_FORMAT)}
    for name in options.only or NETWORKS:
        net = train(name, training_data, options.epochs, options.refine, options.quick)
        arrays |= exported(name, net)
    np.savez_compressed(options.out, **arrays)


if __name__ == "__main__":
    main()
