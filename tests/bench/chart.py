"""Draws the main table's ratios, from the file that `./dev bench --json` wrote, as an SVG chart."""

import argparse
import json
import math
from pathlib import Path
from typing import Any

WIDTH, TOP, ROW_HEIGHT, BAR_HEIGHT = 760, 84, 24, 14
AXIS_LEFT, AXIS_RIGHT, RATIO_COLUMN, GOAL_COLUMN = 150, 620, 686, 744

# The chart has a background of its own, so it is legible whatever page it is on.
STYLE = """
text { font: 13px sans-serif; fill: #1f2328 }
.title { font-size: 15px; font-weight: bold }
.paper { fill: #fff }
.grid { stroke: #d8dde3 }
.even { stroke: #6e7781 }
.met { fill: #4c8fd9 }
.short { fill: #e59a2f }
.goal { fill: #1f2328 }
@media (prefers-color-scheme: dark) {
  text, .goal { fill: #f0f3f6 }
  .paper { fill: #0d1117 }
  .grid { stroke: #30363d }
}
"""


def _text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.1f}" y="{y}" text-anchor="{anchor}">{words}</text>'


def _box(kind: str, x: float, middle: float, width: float, height: float) -> str:
    place = f'x="{x:.1f}" y="{middle - height / 2}" width="{width:.1f}" height="{height}"'
    return f'<rect class="{kind}" {place}/>'


def _goal_mark(x: float, middle: float) -> str:
    return _box("goal", x - 1.25, middle, 2.5, BAR_HEIGHT + 6)


def _heading() -> list[str]:
    title = "How many times better Headrace is than TensorFlow's server (log scale)"
    return [
        f'<text class="title" x="16" y="26">{title}</text>',
        _box("met", 16, 48, BAR_HEIGHT, BAR_HEIGHT),
        _text(36, 52, "reaches its goal"),
        _box("short", 160, 48, BAR_HEIGHT, BAR_HEIGHT),
        _text(180, 52, "falls short"),
        _goal_mark(272, 48),
        _text(280, 52, "goal"),
        _text(RATIO_COLUMN, TOP - 8, "ratio", "end"),
        _text(GOAL_COLUMN, TOP - 8, "goal", "end"),
    ]


def _ticks(values: list[float]) -> list[float]:
    """The run of the series 1, 2, 5, 10, ... that covers the values."""
    series = [digit * 10.0**power for power in range(-6, 7) for digit in (1, 2, 5)]
    low = max(tick for tick in series if tick <= min(values))
    high = min(tick for tick in series if tick > max(values))
    return [tick for tick in series if low <= tick <= high]


def draw(rows: list[dict[str, Any]]) -> str:
    """Bars start at 1x, so that a row that Headrace loses points left."""
    ticks = _ticks([1, *(row[key] for row in rows for key in ("ratio", "goal"))])
    bottom = TOP + ROW_HEIGHT * len(rows)
    height = bottom + 32

    def x(ratio: float) -> float:
        share = math.log(ratio / ticks[0]) / math.log(ticks[-1] / ticks[0])
        return AXIS_LEFT + share * (AXIS_RIGHT - AXIS_LEFT)

    parts = [f"<style>{STYLE}</style>", _box("paper", 0, height / 2, WIDTH, height), *_heading()]
    for tick in ticks:
        kind = "even" if tick == 1 else "grid"
        parts.append(f'<path class="{kind}" d="M{x(tick):.1f} {TOP}V{bottom}"/>')
        parts.append(_text(x(tick), bottom + 18, f"{tick:g}x", "middle"))
    for index, row in enumerate(rows):
        middle, ratio, goal = TOP + ROW_HEIGHT * (index + 0.5), row["ratio"], row["goal"]
        left, right = sorted((x(1), x(ratio)))
        parts += [
            _text(AXIS_LEFT - 12, middle + 4, row["row"], "end"),
            _box("met" if ratio >= goal else "short", left, middle, right - left, BAR_HEIGHT),
            _goal_mark(x(goal), middle),
            _text(RATIO_COLUMN, middle + 4, f"{ratio:.{2 if ratio < 10 else 1}f}x", "end"),
            _text(GOAL_COLUMN, middle + 4, f"{goal:g}x", "end"),
        ]
    size = f'width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", type=Path)
    default = Path(__file__).resolve().parents[2] / "docs/performance.svg"
    parser.add_argument("chart", type=Path, nargs="?", default=default, help="docs/performance.svg")
    args = parser.parse_args()
    if not (rows := json.loads(args.figures.read_text()).get("rows")):
        parser.error(f"{args.figures} has no rows of the main table")
    args.chart.write_text(draw(rows))


if __name__ == "__main__":
    main()
