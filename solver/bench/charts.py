"""Log-log charts, drawn with matplotlib."""

from itertools import cycle
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import NullLocator, StrMethodFormatter

from solver.bench.sections import Chart, Panel

# Okabe and Ito's colours suit colour-blind readers, and the shapes survive a black and white print.
_COLOURS = ("#D55E00", "#E69F00", "#0072B2", "#009E73", "#CC79A7", "#56B4E9", "#000000")
_MARKERS = "osD^vPX"


def draw(chart: Chart, file: Path) -> None:
    figure = Figure(figsize=(8.4, 3.7), dpi=150, layout="constrained")
    for number, panel in enumerate(chart.panels, start=1):
        _draw_panel(figure.add_subplot(1, len(chart.panels), number), panel)
    keys, _ = figure.axes[0].get_legend_handles_labels()
    if any(line.cut_off for panel in chart.panels for line in panel.lines):
        hollow = Line2D([], [], color="grey", marker="o", fillstyle="none", linestyle=":")
        hollow.set_label("Cut off")
        keys.append(hollow)
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys), frameon=False)
    figure.savefig(file)


def _draw_panel(axes: Axes, panel: Panel) -> None:
    axes.set(xscale="log", yscale="log", xlabel=panel.x_label, ylabel=panel.y_label)
    axes.set_title(panel.title, loc="left", fontweight="bold", fontsize=11)
    for line, colour, marker in zip(panel.lines, cycle(_COLOURS), cycle(_MARKERS)):
        for points, fill, dashes, label in (
            ([*line.points[-1:], *line.cut_off], "none", ":", None),
            (line.points, "full", "-", line.name),
        ):
            axes.plot(
                [x for x, _ in points],
                [y for _, y in points],
                color=colour,
                marker=marker,
                markersize=5,
                fillstyle=fill,
                linestyle=dashes,
                label=label,
            )
    xs = sorted({x for line in panel.lines for x, _ in (*line.points, *line.cut_off)})
    if xs and xs[-1] < 10 * xs[0]:  # Too narrow for two powers of ten.
        axes.set_xticks(xs)
    axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.grid(color="#e3e3e3")
    axes.spines[["top", "right"]].set_visible(False)
