"""The cheap parts of the benchmark still run. How long they take is not checked."""

import importlib
import json
from xml.etree import ElementTree

import pytest

from bench import chart, graphs, soak, tasks
from bench.__main__ import SECTIONS
from bench.goals import GOALS
from bench.report import Report, Skipped, comparison
from bench.timing import require_agreement
from bench.workloads import WORKLOADS


def test_every_section_and_row_has_its_code():
    for section in SECTIONS:
        assert callable(importlib.import_module(f"bench.{section}").run)
    assert list(GOALS) == ["start", "idle_memory", *WORKLOADS]


def test_sections_save_their_figures_or_why_they_were_skipped(tmp_path, capsys):
    def skipping():
        raise Skipped("no privilege")
        yield

    report = Report(tmp_path / "figures.json")
    report.add("graphs", graphs.run(0.001, sizes=[300]))
    report.add("network", skipping())
    report.add("tasks", tasks.run(0.001, counts=[3], most_tensorflow=0))

    saved = json.loads((tmp_path / "figures.json").read_text())
    assert [row["row"] for row in saved["graphs"]] == ["chain", "fan", "chain_two_tasks"]
    assert all(row["peak_mib"] > 0 for row in saved["graphs"])
    assert saved["network"] == [{"row": "skipped", "note": "no privilege"}]
    assert [(row["tasks"], row["ratio"]) for row in saved["tasks"]] == [(3, None)]
    assert "Skipped: no privilege" in capsys.readouterr().out


def test_a_short_soak_counts_every_step():
    *memory, totals = soak.run(203)
    assert [row["row"] for row in memory] == ["ps:0", "worker:0", "worker:1"]
    assert (totals["steps"], totals["counter"], totals["errors"]) == (203, 203, 0)


def test_results_that_differ_are_refused():
    with pytest.raises(AssertionError):
        require_agreement([1.0, 2.0], [1.0, 2.0], [1.0, 2.1])


def test_chart_draws_a_loss_to_the_left_on_a_log_scale():
    rows = [comparison("wins", "ms", 4, 1, goal=3), comparison("loses", "ms", 1, 2, goal=3)]
    svg = ElementTree.fromstring(chart.draw(rows))
    (win_x, win_width), (loss_x, loss_width) = (
        [float(svg.findall(f"*[@class='{kind}']")[-1].get(name)) for name in ("x", "width")]
        for kind in ("met", "short")
    )
    assert loss_x + loss_width == pytest.approx(win_x, abs=0.2)
    assert win_width == pytest.approx(2 * loss_width, abs=0.2)
