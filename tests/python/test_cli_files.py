"""Cluster files and text graphs that were written by hand."""

from pathlib import Path

import pytest

from commands import run

GRAPH = """node {
  name: "w"
  op: "Const"
  attr { key: "dtype" value { type: DT_FLOAT } }
  attr { key: "value" value { tensor { dtype: DT_FLOAT
    tensor_shape { dim { size: 2 } } float_val: 1.5 float_val: 2 } } }
  experimental_debug_info { original_node_names: "v" }
}
"""


def outcome(path: Path, text: str, *arguments: str) -> tuple[int, str]:
    path.write_text(text, encoding="utf-8")
    result = run(*arguments, path)
    return result.returncode, result.stdout + result.stderr


@pytest.mark.parametrize(
    ("text", "clue"),
    [
        ('{"ps": ["a:1"], "ps": ["b:1"]}', 'The key "ps" appears twice'),
        ('{"ps": {"0": "a:1", "0": "b:1"}}', 'The key "0" appears twice'),
        ('{"ps": ["a:1"], "worker": ["b:1", "A:1"]}', "task 0 of 'ps' and task 1 of 'worker'"),
        ('{"ps": {"0": "a:1"}, "worker": {"0": "a:2"}}', "Its jobs are: ps, worker"),
    ],
)
def test_cluster_file_must_say_one_thing(tmp_path: Path, text: str, clue: str) -> None:
    status, output = outcome(tmp_path / "cluster.json", text, "serve", "--job", "x", "--cluster")
    assert status == 1
    assert clue in output


def test_text_graph_may_have_fields_that_headrace_does_not_read(tmp_path: Path) -> None:
    result = outcome(tmp_path / "graph.pbtxt", GRAPH, "run", "--fetch=w", "--")
    assert result == (0, "w: float [2] = [1.5 2]\n")


@pytest.mark.parametrize(
    ("old", "new", "clue"),
    [
        ("float_val: 1.5", "flaot_val: 1.5", 'no field named "flaot_val"'),
        ("size: 2", "szie: 2", "line 6"),
        ('key: "dtype"', 'key: "value"', "gives the attr \"value\" twice in the node 'w'"),
        ("  op:", "\x1b[32m op:", "line 3: Invalid control characters"),
        (GRAPH, "", "is empty"),
    ],
    ids=["misspelt value", "misspelt size", "attr twice", "color code", "empty"],
)
def test_slips_in_a_text_graph_are_named(tmp_path: Path, old: str, new: str, clue: str) -> None:
    status, output = outcome(tmp_path / "graph.pbtxt", GRAPH.replace(old, new), "inspect")
    assert status == 1
    assert clue in output
