"""The gradients of activations, convolutions, pooling and cross-entropies."""

from headrace import raw_ops
from headrace._core.nodes import Operation, Tensor
from headrace._gradients.array_rules import attrs_of
from headrace._gradients.backprop import RegisterGradient
from headrace._gradients.math_rules import register_unary, unbroadcast
from headrace._ops import array
from headrace._ops.reductions import reduce_sum

_WINDOW = ("strides", "padding", "data_format")


def _softmax(y: Tensor, g: Tensor) -> Tensor:
    return (g - reduce_sum(g * y, -1, True)) * y


register_unary(
    {
        "Elu": lambda x, y, g: raw_ops.EluGrad(g, y),
        "L2Loss": lambda x, y, g: g * x,
        "LogSoftmax": lambda x, y, g: g - reduce_sum(g, -1, True) * raw_ops.Exp(y),
        "Relu": lambda x, y, g: raw_ops.ReluGrad(g, y),
        "Relu6": lambda x, y, g: raw_ops.Relu6Grad(g, y),
        "Selu": lambda x, y, g: raw_ops.SeluGrad(g, y),
        "Softmax": lambda x, y, g: _softmax(y, g),
        "Softplus": lambda x, y, g: g * raw_ops.Sigmoid(x),
        "Softsign": lambda x, y, g: raw_ops.SoftsignGrad(g, x),
    }
)


@RegisterGradient("ReluGrad")
def _relu_grad(op: Operation, g: Tensor) -> Tensor:
    return raw_ops.ReluGrad(g, op.inputs[1])


@RegisterGradient("LeakyRelu")
def _leaky_relu(op: Operation, g: Tensor) -> Tensor:
    return raw_ops.LeakyReluGrad(g, op.inputs[0], op.get_attr("alpha"))


@RegisterGradient("BiasAdd")
def _bias_add(op: Operation, g: Tensor) -> list[Tensor]:
    return [g, raw_ops.BiasAddGrad(g, op.get_attr("data_format"))]


@RegisterGradient("SoftmaxCrossEntropyWithLogits")
@RegisterGradient("SparseSoftmaxCrossEntropyWithLogits")
def _cross_entropy(op: Operation, g: Tensor | None, second: Tensor | None) -> list[Tensor]:
    """The second output is the first one's gradient, so `second` arises in second derivatives."""
    logits, labels = op.inputs
    g = array.expand_dims(array.zeros_like(op.outputs[0]) if g is None else g, -1)
    for_logits = g * op.outputs[1]
    if second is not None:
        for_logits += _softmax(raw_ops.Softmax(logits), second)
    if not labels.dtype.is_floating:
        return [for_logits]
    for_labels = -g * raw_ops.LogSoftmax(logits)
    return [
        unbroadcast(for_logits, logits),
        unbroadcast(for_labels if second is None else for_labels - second, labels),
    ]


@RegisterGradient("Conv2D")
def _conv2d(op: Operation, g: Tensor) -> list[Tensor]:
    image, kernel = op.inputs
    attrs = attrs_of(op, *_WINDOW, "explicit_paddings", "dilations")
    return [
        raw_ops.Conv2DBackpropInput(array.shape(image), kernel, g, **attrs),
        raw_ops.Conv2DBackpropFilter(image, array.shape(kernel), g, **attrs),
    ]


@RegisterGradient("MaxPool")
def _max_pool(op: Operation, g: Tensor) -> Tensor:
    return raw_ops.MaxPoolGrad(
        op.inputs[0], op.outputs[0], g, **attrs_of(op, *_WINDOW, "ksize", "explicit_paddings")
    )


@RegisterGradient("AvgPool")
def _avg_pool(op: Operation, g: Tensor) -> Tensor:
    return raw_ops.AvgPoolGrad(array.shape(op.inputs[0]), g, **attrs_of(op, *_WINDOW, "ksize"))
