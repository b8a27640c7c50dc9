"""Charts as SVG text, small enough to write directly: a plotting library would cost each page most of a second."""

import re
from collections.abc import Sequence
from html import escape

WIDTH, LEFT, RIGHT, ROW = 420, 140, 405, 24  # pixels
INK, MUTED, GRID = "#17262e", "#55666f", "#dbe3e7"
SERIES = ("#0b6b6f", "#b4600a", "#6b4fb0")
LIKERT_COLOURS = ("#a8431b", "#e5a77f", "#d5dcdf", "#7cc4c2", "#0b6b6f")


def _svg(title: str, height: int, parts: list[str]) -> str:
    frame = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{escape(title)}"'
    return (
        f'<svg {frame} font-family="Roboto, Arial, DejaVu Sans, NanumGothic, sans-serif"'
        f' font-size="11">{"".join(parts)}</svg>'
    )


def _text(x: float, y: float, words: str, anchor: str = "middle", colour: str = MUTED) -> str:
    words = re.sub(r"[\x00-\x1f]", " ", words if len(words) < 23 else f"{words[:21]}…")
    return f'<text x="{x:.1f}" y="{y + 4:.1f}" text-anchor="{anchor}" fill="{colour}">{escape(words)}</text>'


def _line(x1: float, y1: float, x2: float, y2: float, colour: str = GRID, width: float = 1) -> str:
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="{colour}" stroke-width="{width}"/>'


def _legend(y: float, names: Sequence[str], colours: Sequence[str], step: float) -> list[str]:
    return [
        f'<rect x="{LEFT + at * step}" y="{y - 5}" width="10" height="10" fill="{colour}"/>'
        + _text(LEFT + at * step + 14, y, name, "start")
        for at, (name, colour) in enumerate(zip(names, colours, strict=False))
    ]


def likert_bars(title: str, rows: Sequence[tuple[str, Sequence[int]]]) -> str:
    """One stacked bar for each row, which is a name and its counts of the ratings 1 to 5."""
    parts = []
    for at, (name, counts) in enumerate(rows):
        x, y = float(LEFT), ROW * at + 14
        parts.append(_text(LEFT - 8, y, name, "end", INK))
        for given, colour in zip(counts, LIKERT_COLOURS, strict=True):
            width = (RIGHT - LEFT) * given / max(1, sum(counts))
            parts.append(f'<rect x="{x:.1f}" y="{y - 8}" width="{width:.1f}" height="16" fill="{colour}"/>')
            x += width
    bottom = ROW * len(rows) + 16
    return _svg(title, bottom + 12, parts + _legend(bottom, "12345", LIKERT_COLOURS, 40))


def intervals(title: str, rows: Sequence[tuple[str, float | None, Sequence[float | None] | None, int]]) -> str:
    """Estimates with their intervals, on an axis from 0 to 1.

    Each row is a name, an estimate, its interval and its colour's number.
    """

    def x_of(value: float | None) -> float:
        return LEFT + (RIGHT - LEFT) * min(1, max(0, value or 0))

    bottom = ROW * len(rows) + 4
    parts = [
        _line(x_of(n / 4), 2, x_of(n / 4), bottom) + _text(x_of(n / 4), bottom + 10, f"{n / 4:g}") for n in range(5)
    ]
    for at, (name, value, limits, series) in enumerate(rows):
        y, colour = ROW * at + 14, SERIES[series % len(SERIES)]
        parts.append(_text(LEFT - 8, y, name, "end", INK))
        if limits:
            parts.append(_line(x_of(limits[0]), y, x_of(limits[1]), y, colour, 2))
        if value is None or value < 0:
            above_the_line = y - 7 if limits else y
            parts.append(_text(LEFT + 6, above_the_line, "not estimable" if value is None else "below 0", "start"))
        else:
            parts.append(f'<circle cx="{x_of(value):.1f}" cy="{y}" r="4" fill="{colour}"/>')
    return _svg(title, bottom + 22, parts)


def curves(title: str, thresholds: Sequence[float], series: dict[str, list[float | None]]) -> str:
    """One line from 0 to 1 for each named series, over the thresholds."""
    left, top, bottom = 34, 8, 148
    xs = [left + (RIGHT - left) * (value - thresholds[0]) / (thresholds[-1] - thresholds[0]) for value in thresholds]
    parts = [_text(x, bottom + 12, f"{value:.2g}") for x, value in zip(xs[::2], thresholds[::2], strict=True)]
    for quarter in range(5):
        y = bottom - (bottom - top) * quarter / 4
        parts += [_line(left, y, RIGHT, y), _text(left - 6, y, f"{quarter / 4:g}", "end")]
    for values, colour, dashes in zip(series.values(), SERIES, ("none", "6 3", "2 3"), strict=False):
        points = (
            f"{x:.1f},{bottom - (bottom - top) * value:.1f}"
            for x, value in zip(xs, values, strict=True)
            if value is not None
        )
        parts.append(
            f'<polyline points="{" ".join(points)}" fill="none" stroke="{colour}" stroke-width="2"'
            f' stroke-dasharray="{dashes}"/>'
        )
    return _svg(
        title,
        bottom + 44,
        [*parts, _text(left, bottom + 32, "Threshold", "start"), *_legend(bottom + 32, list(series), SERIES, 85)],
    )
