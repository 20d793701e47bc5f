"""The duplicate rate over time, as SVG. The page's style sheet colours it."""

from collections.abc import Sequence
from math import ceil
from xml.etree import ElementTree

import leather
from markupsafe import Markup

from contact_dedupe.warehouse import Row

WIDTH, HEIGHT = 460, 200
LABELS_ACROSS = 4
GRID_LINES = 4
GRID_STEPS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.02, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25)


def rate_by_build(history: Sequence[Row]) -> Markup | None:
    return _columns({f"#{row['build_id']}": row["duplicate_rate"] for row in history})


def rate_by_month(months: Sequence[Row]) -> Markup | None:
    return _columns({row["slice_value"]: row["duplicate_rate"] for row in months})


def _columns(rates: dict[str, float]) -> Markup | None:
    """None for a single value, which shows no trend."""
    if len(rates) < 2:
        return None
    step = next(step for step in GRID_STEPS if step * GRID_LINES >= max(rates.values()))
    every = ceil(len(rates) / LABELS_ACROSS)
    chart = leather.Chart()
    chart.add_x_axis(ticks=list(rates)[every // 2 :: every])
    chart.add_y_scale(0, step * GRID_LINES)
    chart.add_y_axis(
        ticks=[step * line for line in range(GRID_LINES + 1)],
        tick_formatter=lambda rate, *_: f"{rate * 100:.3g}%",
    )
    chart.add_columns(list(rates.items()))
    svg = ElementTree.Element("svg", viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img")
    ElementTree.SubElement(svg, "desc").text = ", ".join(
        f"{label}: {rate:.1%}" for label, rate in rates.items()
    )
    svg.set("aria-label", "Column chart of the duplicate rate")
    svg.append(chart.to_svg_group(WIDTH, HEIGHT))
    return Markup(ElementTree.tostring(svg, encoding="unicode"))
