package headrace;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Arrays;
import java.util.List;

/**
 * The named rules of docs/shape-rules.md, and those of them for sources, state and control flow.
 */
final class ShapeRules {
  private ShapeRules() {}

  /** One shape for each output. */
  static List<Shape> infer(String rule, ShapeCall c) {
    return switch (rule) {
      case "same" -> c.inputs().subList(0, c.numOutputs());
      case "shape_of" ->
        c.inputs().stream().map(shape -> Shape.make(shape.numDimensions())).toList();
      case "merge" ->
        List.of(c.inputs().stream().reduce(ShapeRules::relax).orElseThrow(), Shape.scalar());
      case "split" -> ArrayShapes.split(c);
      case "cross_entropy" -> MathShapes.crossEntropy(c);
      case "sparse_cross_entropy" -> MathShapes.sparseCrossEntropy(c);
      default -> c.each(commonShape(rule, c));
    };
  }

  private static Shape commonShape(String rule, ShapeCall c) {
    return switch (rule) {
      case "scalar", "var_handle" -> Shape.scalar();
      case "value_attr" -> valueAttr(c);
      case "shape_attr" -> shapeAttr(c);
      case "ensure_shape" -> c.input(0).merge(Shape.fromProto(c.attr("shape").getShape()));
      case "shape_input" -> c.asShape(c.find("shape", "dims"), false);
      case "read_variable" -> c.variable();
      case "assign" -> assign(c);
      case "switch" -> switched(c);
      case "enter" -> c.attr("is_constant").getB() ? c.input(0) : Shape.unknown();
      case "all_same" -> c.inputs().stream().reduce(Shape.unknown(), Shape::merge);
      case "broadcast" -> MathShapes.broadcast(c);
      case "select" -> MathShapes.select(c);
      case "bias_add" -> MathShapes.biasAdd(c);
      case "matmul" -> MathShapes.matMul(c);
      case "batch_matmul" -> MathShapes.batchMatMul(c);
      case "reduce" -> MathShapes.reduce(c);
      case "arg_reduce" -> MathShapes.argReduce(c);
      case "top_k" -> MathShapes.topK(c);
      case "range" -> MathShapes.range(c);
      case "conv2d" -> WindowShapes.conv2d(c);
      case "pool" -> WindowShapes.pool(c);
      case "reshape" -> ArrayShapes.reshape(c);
      case "transpose" -> ArrayShapes.transpose(c);
      case "expand_dims" -> ArrayShapes.expandDims(c);
      case "squeeze" -> ArrayShapes.squeeze(c);
      case "concat" -> ArrayShapes.concat(c);
      case "stack" -> ArrayShapes.stack(c);
      case "unstack" -> ArrayShapes.unstack(c);
      case "gather" -> ArrayShapes.gather(c);
      case "tile" -> ArrayShapes.tile(c);
      case "pad" -> ArrayShapes.pad(c);
      case "one_hot" -> ArrayShapes.oneHot(c);
      case "slice" -> SliceShapes.slice(c);
      case "strided_slice" -> SliceShapes.stridedSlice(c);
      default -> Shape.unknown();
    };
  }

  private static Shape valueAttr(ShapeCall c) {
    var value = c.attr("value").getTensor();
    DataType held = DataType.fromNumber(value.getDtypeValue());
    DataType declared = DataType.fromNumber(c.attr("dtype").getTypeValue());
    checkArgument(held == declared, "The value is %s, but the dtype is %s", held, declared);
    return Shape.fromProto(value.getTensorShape());
  }

  private static Shape shapeAttr(ShapeCall c) {
    Shape shape = Shape.fromProto(c.attr("shape").getShape());
    c.inputs().forEach(shape::merge);
    return shape;
  }

  private static Shape assign(ShapeCall c) {
    return c.numOutputs() > 0 && c.isOff("validate_shape") ? c.input(1)
                                                           : c.variable().merge(c.input(1));
  }

  private static Shape switched(ShapeCall c) {
    c.input(1).withRank(0);
    return c.input(0);
  }

  /** What holds for a tensor that has either shape. */
  private static Shape relax(Shape a, Shape b) {
    if (!a.hasRank() || a.numDimensions() != b.numDimensions()) {
      return Shape.unknown();
    }
    long[] sizes = a.toArray();
    Arrays.setAll(sizes, i -> a.size(i) == b.size(i) ? a.size(i) : Shape.UNKNOWN);
    return Shape.make(sizes);
  }
}
