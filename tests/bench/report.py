"""Prints each section's rows as they come, and saves them as JSON: {section: [row, ...]}."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

# From column to value, or to None where there is no figure. The first column, "row", is the row's
# name. A "note" says why a figure is missing.
Row = dict[str, Any]


class Skipped(Exception):
    """This machine or checkout lacks something that a section needs."""


def comparison(name: str, unit: str, theirs: float, ours: float, goal: float | None = None) -> Row:
    """A row for a figure of which less is better."""
    figures = {"tensorflow": theirs, "headrace": ours, "ratio": theirs / ours, "goal": goal}
    return {"row": name, "unit": unit, **figures}


def figure(value: float) -> str:
    """Three significant digits, or a whole number."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _cell(value: Any) -> str:
    if value is None:
        return "-"
    return value if isinstance(value, str) else figure(value)


def _line(columns: list[str], cells: list[str]) -> str:
    rest = zip(columns[1:], cells[1:], strict=True)
    return cells[0].ljust(22) + "".join(
        " " + cell.rjust(max(len(name), 7) + 1) for name, cell in rest
    )


class Report:
    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._sections: dict[str, list[Row]] = {}

    def add(self, section: str, rows: Iterable[Row]) -> None:
        print(f"\n== {section}", flush=True)
        self._sections[section] = []
        heading = None
        try:
            for row in rows:
                columns = [column for column in row if column != "note"]
                if columns != heading:
                    print(_line(columns, heading := columns))
                print(_line(columns, [_cell(row[column]) for column in columns]), flush=True)
                if "note" in row:
                    print(f"  {row['note']}", flush=True)
                self._save(section, row)
        except Skipped as reason:
            print(f"Skipped: {reason}", flush=True)
            self._save(section, {"row": "skipped", "note": str(reason)})

    def _save(self, section: str, row: Row) -> None:
        """Writes after every row, so that a run that is cut short keeps its figures."""
        self._sections[section].append(row)
        if self._path:
            self._path.write_text(json.dumps(self._sections, indent=1) + "\n")
