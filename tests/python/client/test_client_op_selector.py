"""Finding ops and tensors in a graph."""

import pytest

import headrace as tf
from headrace import op_selector as select


@pytest.fixture
def ops():
    """By name. `out` reads `left` and `right`, and waits for `gate`; nothing reads `unused`."""
    x, y, gate = tf.constant(1, name="x"), tf.constant(2, name="y"), tf.no_op("gate")
    shared = tf.add(x, x, "shared")
    left, right = tf.add(shared, y, "left"), tf.negative(shared, "right")
    tf.negative(y, "unused")
    with tf.control_dependencies([gate]):
        tf.add(left, right, "out")
    return {op.name: op for op in tf.get_default_graph().get_operations()}


def test_is_iterable():
    assert select.is_iterable((1,))
    assert not select.is_iterable(1)
    assert not select.is_iterable(tf.zeros([2]))


def test_elements_must_share_a_graph(ops):
    with tf.Graph().as_default():
        foreign = tf.constant(1)
    assert select.check_graphs(*ops.values()) is None
    assert select.get_unique_graph(ops.values()) is tf.get_default_graph()
    assert select.get_unique_graph([], none_if_empty=True) is None
    with pytest.raises(ValueError, match="different graphs"):
        select.check_graphs(ops["x"], foreign)
    with pytest.raises(ValueError, match="different graphs"):
        select.get_unique_graph([ops["x"], foreign])


def test_a_functions_body_counts_as_its_outer_graph(ops):
    inside = []
    tf.data.Dataset.range(1).map(lambda x: inside.append(x) or x)
    assert inside[0].graph is not tf.get_default_graph()
    assert select.get_unique_graph([ops["x"], inside[0]]) is tf.get_default_graph()


def test_lists_of_ops_and_tensors(ops):
    graph, x, y = tf.get_default_graph(), ops["x"], ops["y"]
    assert select.make_list_of_op(graph) == list(ops.values())
    assert select.make_list_of_op((x, y)) == [x, y]
    assert select.make_list_of_op([x, *y.outputs], ignore_ts=True) == [x]
    assert len(select.make_list_of_t(graph)) == len(ops) - 1
    assert (
        select.make_list_of_t((*x.outputs, y, *y.outputs), ignore_ops=True) == x.outputs + y.outputs
    )
    with pytest.raises(TypeError, match="Expected"):
        select.make_list_of_t([x])


def test_generating_and_consuming_ops(ops):
    tensors = ops["x"].outputs + ops["y"].outputs
    assert select.get_generating_ops(tensors) == [ops["x"], ops["y"]]
    assert select.get_consuming_ops(tensors) == [ops["shared"], ops["left"], ops["unused"]]
    assert select.get_consuming_ops(ops["out"].outputs) == []


def test_backward_walks(ops):
    def walk(**options):
        return " ".join(
            sorted(op.name for op in select.get_backward_walk_ops([ops["out"]], **options))
        )

    limits = {"within_ops": [op for name, op in ops.items() if name != "right"]}
    assert walk() == "left out right shared x y"
    assert walk(control_inputs=True, inclusive=False) == "gate left right shared x y"
    assert walk(**limits) == "left out shared x y"
    limits["within_ops_fn"] = lambda op: op.name != "shared"
    assert walk(**limits) == "left out y"
    assert walk(**limits, stop_at_ts=ops["left"].outputs) == "out"
    assert walk(**limits, stop_at_ts=ops["left"].outputs, inclusive=False) == ""
