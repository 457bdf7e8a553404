"""The course's pictures: arrays side by side, and the chart of speeds."""

import io
from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

MOST_CELLS_WITH_A_GRID = 24


def show(arrays: Mapping[str, NDArray[Any]], columns: int | None = None) -> None:
    """Draws titled arrays in rows: cells as black and white, other numbers as themselves."""
    columns = columns or len(arrays)
    rows = -(-len(arrays) // columns)
    h, w = np.max([np.atleast_2d(array).shape for array in arrays.values()], axis=0)
    width = min(8.4 / columns, 6.4, max(1.9, 0.3 * w))
    size = (width * columns, (min(width, 0.3 * w) * min(h / w, 2) + 0.45) * rows)
    figure, grid = plt.subplots(rows, columns, figsize=size, squeeze=False, layout="constrained")
    for axes, (title, array) in zip(grid.flat, arrays.items(), strict=False):
        axes.set_title(title, fontsize=9, family="monospace")
        _draw(axes, np.atleast_2d(array))
    for axes in grid.flat[len(arrays) :]:
        axes.set_axis_off()
    _display(figure, "; ".join(arrays))


def _display(figure: Figure, description: str) -> None:
    """Shows a figure in few colours: as true colour, dithered fields take megabytes."""
    full, small = io.BytesIO(), io.BytesIO()
    figure.savefig(full, format="png", dpi=100)
    plt.close(figure)
    picture = Image.open(full).convert("RGB")
    if all(axes.images[0].get_cmap().name != "Blues" for axes in figure.axes if axes.images):
        picture = picture.convert("L").point(lambda level: level | 7).quantize(32)
    picture.save(small, format="png", optimize=True)
    display.display(display.Image(small.getvalue(), alt=description))  # type: ignore[no-untyped-call]


def _draw(axes: Axes, array: NDArray[Any]) -> None:
    h, w = array.shape
    small = max(h, w) <= MOST_CELLS_WITH_A_GRID
    axes.set(xticks=[], yticks=[])
    if array.max() <= 1:
        axes.imshow(array, cmap="gray_r", vmin=0, vmax=1, interpolation="auto")
    elif not small:
        axes.imshow(array, cmap="gray", vmin=0, vmax=255)
    else:
        axes.imshow(array, cmap="Blues", vmin=0, vmax=2 * float(array.max()))
        for (r, c), value in np.ndenumerate(array):
            axes.text(c, r, f"{value:g}", ha="center", va="center", fontsize=9)
    if small:
        axes.hlines(np.arange(h) + 0.5, -0.5, w - 0.5, color="0.7", linewidth=0.6)
        axes.vlines(np.arange(w) + 0.5, -0.5, h - 0.5, color="0.7", linewidth=0.6)


def speed_chart(rates: Mapping[str, float], title: str) -> Figure:
    """Bars of cell updates per second on a log scale, with each branch of the ladder together."""
    groups = {
        "others": "#aab4be",
        "veclife, one byte per cell": "#0b5394",
        "veclife, one bit per cell: a second branch, from rows": "#d55e00",
    }

    def group(name: str) -> int:
        return name.startswith("veclife") + (name in ("veclife words", "veclife bits"))

    slowest = min(rates.values())
    figure, axes = plt.subplots(figsize=(8, 0.33 * len(rates) + 1.6), layout="constrained")
    for number, (label, colour) in enumerate(groups.items()):
        names = sorted((name for name in rates if group(name) == number), key=rates.__getitem__)
        if names:
            values = [rates[name] for name in names]
            bars = axes.barh(names, values, color=colour, log=True, label=label)
            axes.bar_label(bars, [f" {value / slowest:,.0f}x" for value in values], fontsize=9)
    axes.set(title=title, xlabel="cell updates per second (log scale)")
    axes.set_xlim(slowest / 3, max(rates.values()) * 6)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=3, frameon=False, fontsize=9)
    return figure
