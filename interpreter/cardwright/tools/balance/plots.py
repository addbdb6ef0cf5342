"""The report's plots, as SVG. They are drawn for a phone's width, and scale up from there."""

import io
import os
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from math import ceil
from typing import Any
from unittest.mock import patch

from cardwright.text import printable
from cardwright.tools.balance.figures import Length
from cardwright.tools.balance.intervals import Estimate

# matplotlib fails on import if MPLBACKEND names a backend that is not installed here, as Jupyter's
# may be. Drawing to SVG needs none.
with patch.dict(os.environ, MPLBACKEND=""):
    from matplotlib import rc_context
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

_INK, _BLUE, _ORANGE, _GREY = "#1d2733", "#2f6690", "#c8501a", "#8592a0"
_WIDTH = 4.6
_LONGEST_LABEL = 34
_BARS = 30


def intervals(
    rows: Mapping[str, Estimate], label: str, par: float | None = None, rates: bool = True
) -> str:
    """A dot with its interval for each row. Those that miss `par` are coloured."""
    with _drawing(0.75 + 0.27 * len(rows)) as (axes, svg):
        for place, each in enumerate(rows.values()):
            colour = _ORANGE if par is not None and each.excludes(par) else _BLUE
            axes.plot([each.low, each.high], [place, place], color=colour, linewidth=2, alpha=0.55)
            axes.plot(each.value, place, "o", color=colour)
        if par is not None:
            axes.axvline(par, color=_GREY, linestyle="--", linewidth=1)
        if rates:
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        _label_rows(axes, [*rows], label)
    return svg.getvalue()


def bars(rows: Mapping[str, float], label: str) -> str:
    with _drawing(0.75 + 0.27 * len(rows)) as (axes, svg):
        axes.barh(range(len(rows)), [*rows.values()], height=0.6, color=_BLUE)
        _label_rows(axes, [*rows], label)
    return svg.getvalue()


def lengths(turns: Length) -> str:
    # Bars two turns wide or more are even, since many games end only when a round does.
    width = ceil((turns.most - turns.least + 1) / _BARS)
    width += width % 2 if width > 1 else 0
    edges = [edge - 0.5 for edge in range(turns.least, turns.most + width + 1, width)]
    with _drawing(2.2) as (axes, svg):
        weights = [*turns.counts.values()]
        axes.hist([*turns.counts], edges, weights=weights, color=_BLUE, edgecolor="white")
        axes.axvline(turns.median, color=_ORANGE, linestyle="--", linewidth=1)
        axes.set(xlabel="turns (the line is the median)", ylabel="games")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    return svg.getvalue()


def _label_rows(axes: Axes, names: list[str], label: str) -> None:
    texts = [printable(name) for name in names]
    short = [t if len(t) <= _LONGEST_LABEL else f"{t[: _LONGEST_LABEL - 1]}…" for t in texts]
    axes.set_yticks(range(len(names)), short)
    axes.set(ylim=(len(names) - 0.4, -0.6), xlabel=label)
    axes.tick_params(axis="y", length=0)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.grid(axis="x", color="#e6eaee")


@contextmanager
def _drawing(height: float) -> Iterator[tuple[Axes, io.StringIO]]:
    style: dict[Any, Any] = {
        # Text stays text, for the browser to set in any script, and a name with $ is no formula.
        "svg.fonttype": "none",
        "text.parse_math": False,
        "text.usetex": False,
        "svg.hashsalt": "cardwright",
        "font.size": 9.5,
        "axes.axisbelow": True,
        "axes.edgecolor": _GREY,
        "axes.spines.top": False,
        "axes.spines.right": False,
        **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), _INK),
    }
    with rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure, svg = Figure((_WIDTH, height), layout="constrained"), io.StringIO()
        yield figure.subplots(), svg
        bare = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        figure.savefig(svg, format="svg", metadata=bare)
