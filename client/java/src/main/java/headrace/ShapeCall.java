package headrace;

import static com.google.common.base.Preconditions.checkArgument;

import headrace.Signature.Edge;
import headrace.pb.Graph.AttrValue;
import headrace.pb.Graph.NodeDef;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** What a shape rule can see of a node. Inputs are numbered with lists laid end to end. */
final class ShapeCall {
  // Axes, sizes and paddings are short, and a large constant is not worth decoding.
  private static final int MAX_CONSTANT_ELEMENTS = 1 << 16;
  private static final Set<String> RULES_THAT_FORWARD_HANDLES = Set.of("same", "switch", "enter");

  private final NodeDef node;
  private final List<Edge> edges;
  private final List<Output> inputs; // Null for a back edge.
  private final int numOutputs;

  ShapeCall(NodeDef node, List<Edge> edges, List<Output> inputs, int numOutputs) {
    this.node = node;
    this.edges = edges;
    this.inputs = inputs;
    this.numOutputs = numOutputs;
  }

  int numOutputs() {
    return numOutputs;
  }

  /** The result of a rule that gives every output one shape. */
  List<Shape> each(Shape shape) {
    return Collections.nCopies(numOutputs, shape);
  }

  /** The number of the first input that has one of these names, or -1. */
  int find(String... names) {
    return IntStream.range(0, edges.size())
        .filter(i -> List.of(names).contains(edges.get(i).argument()))
        .findFirst()
        .orElse(-1);
  }

  Shape input(int index) {
    return inputs.get(index) == null ? Shape.unknown() : inputs.get(index).shape();
  }

  List<Shape> inputs() {
    return IntStream.range(0, inputs.size()).mapToObj(this::input).toList();
  }

  /** The length of an input that must be a vector, or -1. */
  long length(int index) {
    return input(index).withRank(1).size(0);
  }

  /** Null unless the input is a small constant. */
  Tensor value(int index) {
    Output input = inputs.get(index);
    if (!input.op().shapeRule().equals("value_attr")
        || input.shape().numElements() > MAX_CONSTANT_ELEMENTS) {
      return null;
    }
    return Tensor.fromProto(input.op().def().getAttrOrThrow("value").getTensor());
  }

  /** The elements of a constant of signed integers, or null. */
  long[] integers(int index) {
    Tensor value = value(index);
    if (value == null) {
      return null;
    }
    return switch (value.dataType()) {
      case INT64 -> value.toFlatArray(long[].class);
      case INT32 -> Arrays.stream(value.toFlatArray(int[].class)).asLongStream().toArray();
      case INT16 -> widen(value, value.asByteBuffer().asShortBuffer()::get);
      case INT8 -> widen(value, value.asByteBuffer()::get);
      default -> null;
    };
  }

  /** The value of an input that must have one element, or null. */
  Long integer(int index) {
    checkArgument(Shape.agree(input(index).numElements(), 1),
        "The input '%s' must be one number, but has shape %s", edges.get(index).argument(),
        input(index));
    long[] values = integers(index);
    return values == null ? null : values[0];
  }

  /** Reads an input as a shape. With {@code allowsUnknown}, it may hold -1. */
  Shape asShape(int index, boolean allowsUnknown) {
    Shape sized = Shape.ofRank(length(index));
    Output input = inputs.get(index);
    if (input.op().shapeRule().equals("shape_of")) {
      return input.op().inputs().get(input.index()).shape();
    }
    long[] sizes = integers(index);
    if (sizes == null) {
      return sized;
    }
    checkArgument(allowsUnknown || Arrays.stream(sizes).allMatch(size -> size >= 0),
        "The input '%s' has a negative entry: %s", edges.get(index).argument(),
        Arrays.toString(sizes));
    return Shape.make(sizes);
  }

  /** The shape of input 0 or, if that is a resource, of its variable. */
  Shape variable() {
    Output handle = inputs.get(0);
    if (handle.dataType() != DataType.RESOURCE || !edges.get(0).argument().equals("resource")) {
      return handle.shape();
    }
    while (RULES_THAT_FORWARD_HANDLES.contains(handle.op().shapeRule())) {
      handle =
          handle.op().inputs().get(handle.op().shapeRule().equals("same") ? handle.index() : 0);
    }
    return handle.op().shapeRule().equals("var_handle")
        ? Shape.fromProto(handle.op().def().getAttrOrThrow("shape").getShape())
        : Shape.unknown();
  }

  boolean has(String attr) {
    return node.containsAttr(attr);
  }

  /** An absent attr reads as zero, false or empty. */
  AttrValue attr(String name) {
    return node.getAttrOrDefault(name, AttrValue.getDefaultInstance());
  }

  /** Whether the attr is present and false. */
  boolean isOff(String attr) {
    return has(attr) && !attr(attr).getB();
  }

  String text(String attr) {
    return attr(attr).getS().toStringUtf8();
  }

  /** The axis of the channels, which may count from the end. */
  int channelAxis() {
    return text("data_format").startsWith("NC") ? 1 : -1;
  }

  private static long[] widen(Tensor value, IntToLongFunction element) {
    return IntStream.range(0, (int) value.shape().numElements()).mapToLong(element).toArray();
  }
}
