"""A simulated phone camera: a curled sheet on a table, tilted, in poor light."""

from dataclasses import dataclass

import cv2
import numpy as np

_COARSE = 16  # smooth fields are worked out on every sixteenth pixel


@dataclass(frozen=True)
class Shot:
    """The defaults are an easy photo. Angles are in degrees, and blur is in design units."""

    size: tuple[int, int] = (1200, 1600)
    fill: float = 0.9  # the share of the frame that the paper fills
    turn: float = 3
    tilt: float = 8
    curl: float = 0  # how far the paper rises, as a share of its length
    shadow: float = 0.1
    blur: float = 0.08
    noise: float = 2
    quality: int = 88


def hard_shot(rng):
    return Shot(
        size=(1800, 2400),
        fill=rng.uniform(0.62, 0.97),
        turn=rng.uniform(0, 360) if rng.random() < 0.4 else 90 * rng.integers(4) + rng.normal(0, 6),
        tilt=rng.uniform(0, 38),
        curl=rng.uniform(0, 0.06),
        shadow=rng.uniform(0.15, 0.6),
        blur=rng.uniform(0.05, 0.26),
        noise=rng.uniform(2, 8),
        quality=int(rng.integers(55, 92)),
    )


def photograph(paper, shot, rng):
    """The paper's picture as the bytes of a JPEG photo."""
    curled = _curled(paper.image, shot.curl, rng)
    height, width = curled.shape[:2]
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    seen = _projected(corners, shot, rng)
    zoom = np.sqrt(cv2.contourArea(seen) / (width * height))
    if zoom < 1:
        curled = cv2.GaussianBlur(curled, None, 0.45 / zoom)
    table = _smooth(rng, shot.size, (40, 6), 0.75, 1)[..., None] * rng.uniform(40, 235, 3)
    scene = table.astype(np.uint8)
    view = cv2.getPerspectiveTransform(corners, seen)
    cv2.warpPerspective(curled, view, shot.size, scene, borderMode=cv2.BORDER_TRANSPARENT)
    return exposed(scene, shot, paper.scale * zoom, rng)


def exposed(scene, shot, scale, rng):
    """Light, lens, sensor and JPEG, for a scene at ``scale`` pixels to a unit."""
    size = scene.shape[1::-1]
    light = (_light(size, shot.shadow, rng) * 255).astype(np.uint8)
    cast = rng.uniform(0.84, 1, 3) * rng.uniform(0.72, 1.1) / 255
    layers = zip(cv2.split(scene), cast, strict=True)
    image = cv2.merge([cv2.multiply(layer, light, scale=gain) for layer, gain in layers])
    image = _blurred(image, shot.blur * scale, rng)
    grain = (rng.standard_normal((256, 256, 3)) * shot.noise).astype(np.int8)
    grain = np.tile(grain, (size[1] // 256 + 1, size[0] // 256 + 1, 1))[: size[1], : size[0]]
    image = cv2.add(image, grain, dtype=cv2.CV_8U)
    image = cv2.cvtColor(image, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, shot.quality])[1].tobytes()


def cover(paper, box, rng):
    """Lay a thumb, or something else, over the box."""
    skin = np.array([225, 170, 140]) * rng.uniform(0.4, 1.05)
    colour = skin if rng.random() < 0.7 else rng.uniform(0, 230, 3)
    middle = paper.origin + (box.centre + rng.normal(0, 0.6, 2)) * paper.scale
    axes = np.array(box[2:]) * rng.uniform(1.15, 1.45, 2) * paper.scale
    cv2.ellipse(paper.image, (middle, axes, rng.uniform(-30, 30)), colour.tolist(), -1)


def _smooth(rng, size, knots, low, high):
    """A smooth random field of this size, interpolated from a grid of ``knots`` values."""
    field = rng.uniform(low, high, knots).astype(np.float32)
    return cv2.resize(field, size, interpolation=cv2.INTER_LINEAR)


def _light(size, shadow, rng):
    """Uneven light, with the shadow of a phone or an arm, whose edge is hard or soft."""
    coarse = (size[0] // 4, size[1] // 4)
    shade = np.zeros(coarse[::-1], np.float32)
    outline = rng.uniform(-0.3, 1.3, (4, 2)) * coarse
    cv2.fillConvexPoly(shade, cv2.convexHull(outline.astype(np.int32)), shadow)
    soft = 1 + int(coarse[0] * 0.12 * rng.random() ** 2)
    light = (1 - cv2.blur(shade, (soft, soft))) * _smooth(rng, coarse, (3, 3), 1 - shadow / 2, 1)
    return cv2.resize(light, size)


def _blurred(image, sigma, rng):
    """Out of focus or, one time in four, shaken."""
    if rng.random() < 0.75:
        return cv2.GaussianBlur(image, None, max(sigma, 0.1))
    reach, angle = 1.8 * sigma, rng.uniform(0, np.pi)
    middle = int(reach) + 1
    path = np.zeros((2 * middle + 1,) * 2, np.float32)
    for step in np.linspace(-reach, reach, 25):
        path[round(middle + step * np.sin(angle)), round(middle + step * np.cos(angle))] += 1 / 25
    return cv2.filter2D(image, -1, path)


def _curled(image, curl, rng):
    """Paper that bends or was folded, as a camera a little to one side sees it."""
    if not curl:
        return image
    height, width = image.shape[:2]
    y, x = np.mgrid[-1 : 1 : height // _COARSE * 1j, -1 : 1 : width // _COARSE * 1j]
    angle = rng.uniform(0, np.pi)
    along = (x * np.cos(angle) + y * np.sin(angle)) / (abs(np.cos(angle)) + np.sin(angle))
    rise = (along**2, 1 - along**2, abs(y), np.sin(3 * along) / 2)[rng.integers(4)]
    rise = (rise - rise.mean()) * curl * max(height, width)
    shifts = (rise * (axis * 0.25 + rng.uniform(-0.4, 0.4)) for axis in (x, y))
    across, down = (cv2.resize(shift.astype(np.float32), (width, height)) for shift in shifts)
    across += np.arange(width, dtype=np.float32)
    down += np.arange(height, dtype=np.float32)[:, None]
    return cv2.remap(image, across, down, cv2.INTER_LINEAR, borderValue=(255,) * 3)


def _projected(corners, shot, rng):
    """Where a pinhole camera sees the paper's corners."""
    flat = np.c_[corners - corners.mean(0), np.zeros(4)] / corners.max()
    lean = rng.uniform(0, 2 * np.pi)
    tilt = cv2.Rodrigues(np.radians(shot.tilt) * np.array([np.cos(lean), np.sin(lean), 0]))[0]
    turn = cv2.Rodrigues(np.array([0, 0, np.radians(shot.turn)]))[0]
    space = flat @ (turn @ tilt).T
    seen = space[:, :2] / (1.4 + space[:, 2:])
    seen -= seen.min(0)
    seen *= shot.fill * (shot.size / seen.max(0)).min()
    return np.float32(seen + (shot.size - seen.max(0)) * rng.uniform(0.2, 0.8, 2))
