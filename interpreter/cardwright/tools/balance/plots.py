"""The report's plots, as SVG. They are drawn for a phone's width, and scale up from there."""

import io
import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import ceil
from typing import Any
from unittest.mock import patch

from cardwright.text import printable
from cardwright.tools.balance.decks import Deck
from cardwright.tools.balance.intervals import Estimate

# matplotlib fails on import if MPLBACKEND names a backend that is not installed here, as Jupyter's
# may be. Drawing to SVG needs none.
with patch.dict(os.environ, MPLBACKEND=""):
    from matplotlib import rc_context
    from matplotlib.axes import Axes
    from matplotlib.colors import LinearSegmentedColormap
    from matplotlib.figure import Figure
    from matplotlib.patches import Rectangle
    from matplotlib.ticker import MaxNLocator, PercentFormatter

_INK, _BLUE, _ORANGE, _GREY = "#1d2733", "#2f6690", "#c8501a", "#8592a0"
_WIDTH = 4.6
_LONGEST_LABEL = 34
_BARS = 30


def intervals(
    rows: Mapping[str, Estimate],
    label: str,
    par: float | None = None,
    rates: bool = True,
    marked: Sequence[str] | None = None,
) -> str:
    """A dot with its interval for each row. Those `marked` are coloured, or else those that miss
    `par`."""
    if marked is None:
        marked = [name for name, each in rows.items() if par is not None and each.excludes(par)]
    with _drawing(0.75 + 0.27 * len(rows)) as (axes, svg):
        for place, (name, each) in enumerate(rows.items()):
            colour = _ORANGE if name in marked else _BLUE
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


def with_and_without(
    rows: Mapping[str, tuple[Estimate | None, Estimate | None]], label: str, rates: bool
) -> str:
    """A dot with its interval for the first of each pair, and a ring for the second."""
    with _drawing(1 + 0.27 * len(rows)) as (axes, svg):
        for place, (had, lacked) in enumerate(rows.values()):
            if lacked:
                axes.plot(lacked.value, place, "o", color=_GREY, markerfacecolor="white")
            if had:
                axes.plot([had.low, had.high], [place] * 2, color=_BLUE, linewidth=2, alpha=0.55)
                axes.plot(had.value, place, "o", color=_BLUE)
        axes.plot([], [], "o", color=_BLUE, label="with it")
        axes.plot([], [], "o", color=_GREY, markerfacecolor="white", label="without it")
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
        if rates:
            axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        _label_rows(axes, [*rows], label)
    return svg.getvalue()


def matrix(decks: Sequence[Deck]) -> str:
    """Each row's wins against each column, in blue above a half and in orange below."""
    names = _shortened([deck.name for deck in decks], _LONGEST_LABEL // 2)
    shades = LinearSegmentedColormap.from_list("wins", ["#eba67f", "#ffffff", "#86b3d6"])
    with _drawing(1.1 + 0.42 * len(decks)) as (axes, svg):
        for row, deck in enumerate(decks):
            for column, other in enumerate(decks):
                if rate := deck.against.get(other.name):
                    shade = shades(0.5 + 2 * (rate.value - 0.5))
                    axes.add_patch(Rectangle((column - 0.47, row - 0.45), 0.94, 0.9, fc=shade))
                    axes.text(column, row, f"{rate.value:.0%}", ha="center", va="center")
        slant: dict[str, Any] = {"rotation": 30, "ha": "right"} if decks[3:] else {}
        axes.set_xticks(range(len(names)), names, **slant)
        axes.set_yticks(range(len(names)), names)
        last = len(names) - 0.5
        axes.set(xlim=(-0.5, last), ylim=(last, -0.5), xlabel="against", ylabel="wins of")
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
    return svg.getvalue()


def histogram(counts: Mapping[int, int], middle: float, label: str) -> str:
    """`counts` has the number of games for each value. A line marks the `middle`."""
    least, most = min(counts), max(counts)
    # Bars two wide or more are even, since many games end only when a round does.
    width = ceil((most - least + 1) / _BARS)
    width += width % 2 if width > 1 else 0
    edges = [edge - 0.5 for edge in range(least, most + width + 1, width)]
    with _drawing(2.2) as (axes, svg):
        axes.hist([*counts], edges, weights=[*counts.values()], color=_BLUE, edgecolor="white")
        axes.axvline(middle, color=_ORANGE, linestyle="--", linewidth=1)
        axes.set(xlabel=label, ylabel="games")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    return svg.getvalue()


def _shortened(names: list[str], most: int) -> list[str]:
    return [x if len(x) <= most else f"{x[: most - 1]}…" for x in map(printable, names)]


def _label_rows(axes: Axes, names: list[str], label: str) -> None:
    axes.set_yticks(range(len(names)), _shortened(names, _LONGEST_LABEL))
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
