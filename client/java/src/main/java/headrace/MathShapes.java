package headrace;

import static com.google.common.base.Preconditions.checkArgument;
import static headrace.Shape.UNKNOWN;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The shape rules for arithmetic. */
final class MathShapes {
  private MathShapes() {}

  static Shape broadcast(ShapeCall c) {
    return c.isOff("incompatible_shape_error")
        ? Shape.unknown()
        : c.inputs().stream().reduce(Shape.scalar(), MathShapes::broadcast);
  }

  static Shape select(ShapeCall c) {
    Shape values = c.input(1).merge(c.input(2));
    return c.input(0).numDimensions() > 1 ? values.merge(c.input(0)) : values;
  }

  static Shape biasAdd(ShapeCall c) {
    Shape value = c.input(0).withMinRank(2);
    long channels = value.size(c.channelAxis());
    checkArgument(Shape.agree(channels, c.length(1)),
        "There are %s biases for the %s channels of %s", c.length(1), channels, value);
    return value.withSize(c.channelAxis(), Math.max(channels, c.length(1)));
  }

  static Shape matMul(ShapeCall c) {
    return product(c.input(0).withRank(2), c.attr("transpose_a").getB(), c.input(1).withRank(2),
        c.attr("transpose_b").getB());
  }

  static Shape batchMatMul(ShapeCall c) {
    Shape x = c.input(0).withMinRank(2);
    Shape y = c.input(1).withMinRank(2);
    return broadcast(x.part(0, x.numDimensions() - 2), y.part(0, y.numDimensions() - 2))
        .append(product(x, c.attr("adj_x").getB(), y, c.attr("adj_y").getB()));
  }

  static Shape reduce(ShapeCall c) {
    checkArgument(c.input(1).numDimensions() <= 1, "The axes must be a scalar or a vector, not %s",
        c.input(1));
    Shape input = c.input(0);
    long[] axes = c.integers(1);
    boolean keepsDims = c.attr("keep_dims").getB();
    if (axes == null || !input.hasRank()) {
      return keepsDims ? Shape.ofRank(input.numDimensions()) : Shape.unknown();
    }
    boolean[] reduced = new boolean[input.numDimensions()];
    for (long axis : axes) {
      reduced[Shape.axis(axis, reduced.length)] = true;
    }
    return Shape.make(IntStream.range(0, reduced.length)
            .filter(i -> keepsDims || !reduced[i])
            .mapToLong(i -> reduced[i] ? 1 : input.size(i))
            .toArray());
  }

  static Shape argReduce(ShapeCall c) {
    Shape input = c.input(0).withMinRank(1);
    Long axis = c.integer(1);
    return axis == null ? Shape.ofRank(input.numDimensions()).remove(0) : input.remove(axis);
  }

  static Shape topK(ShapeCall c) {
    Shape input = c.input(0).withMinRank(1);
    Long k = c.find("k") < 0 ? Long.valueOf(c.attr("k").getI()) : c.integer(1);
    if (k == null) {
      return input.withSize(-1, UNKNOWN);
    }
    checkArgument(k >= 0 && (input.size(-1) == UNKNOWN || k <= input.size(-1)),
        "The last axis of %s cannot give k = %s values", input, k);
    return input.withSize(-1, k);
  }

  static Shape range(ShapeCall c) {
    Long start = c.integer(0);
    Long limit = c.integer(1);
    Long delta = c.integer(2);
    if (start != null && limit != null && delta != null) {
      checkSteps(start, limit, delta, Long.compare(limit, start), Long.signum(delta));
      BigInteger span = BigInteger.valueOf(limit).subtract(BigInteger.valueOf(start));
      BigInteger[] steps = span.divideAndRemainder(BigInteger.valueOf(delta));
      return Shape.make(steps[0].longValueExact() + Math.abs(steps[1].signum()));
    }
    List<Tensor> values = Arrays.asList(c.value(0), c.value(1), c.value(2));
    return Shape.make(values.contains(null) ? UNKNOWN : floatSteps(values));
  }

  static List<Shape> crossEntropy(ShapeCall c) {
    return losses(broadcast(c.input(0), c.input(1)).withRank(2));
  }

  static List<Shape> sparseCrossEntropy(ShapeCall c) {
    return losses(c.input(0).withRank(2).merge(Shape.make(c.length(1), UNKNOWN)));
  }

  private static List<Shape> losses(Shape logits) {
    return List.of(logits.part(0, 1), logits);
  }

  private static Shape broadcast(Shape a, Shape b) {
    if (!a.hasRank() || !b.hasRank()) {
      return Shape.unknown();
    }
    long[] sizes = new long[Math.max(a.numDimensions(), b.numDimensions())];
    for (int back = 1; back <= sizes.length; back++) {
      long x = back <= a.numDimensions() ? a.size(-back) : 1;
      long y = back <= b.numDimensions() ? b.size(-back) : 1;
      checkArgument(
          x == 1 || y == 1 || Shape.agree(x, y), "The shapes %s and %s do not broadcast", a, b);
      sizes[sizes.length - back] = x == 1 ? y : y == 1 ? x : Math.max(x, y);
    }
    return Shape.make(sizes);
  }

  private static Shape product(Shape a, boolean transposeA, Shape b, boolean transposeB) {
    checkArgument(Shape.agree(a.size(transposeA ? -2 : -1), b.size(transposeB ? -1 : -2)),
        "The inner sizes of %s and %s differ", a, b);
    return Shape.make(a.size(transposeA ? -1 : -2), b.size(transposeB ? -2 : -1));
  }

  /** From the start, limit and delta. The quotient is rounded to their type, as in the kernel. */
  private static long floatSteps(List<Tensor> values) {
    DataType type = values.get(0).dataType();
    if (type != DataType.FLOAT && type != DataType.DOUBLE) {
      return UNKNOWN;
    }
    boolean narrow = type == DataType.FLOAT;
    double[] x =
        values.stream().mapToDouble(v -> narrow ? v.floatValue() : v.doubleValue()).toArray();
    double span = x[1] - x[0];
    checkSteps(x[0], x[1], x[2], Math.signum(span), Math.signum(x[2]));
    return (long) Math.ceil(narrow ? (float) span / (float) x[2] : span / x[2]);
  }

  private static void checkSteps(
      Number start, Number limit, Number delta, double needed, double taken) {
    checkArgument(taken != 0 && needed * taken >= 0, "Steps of %s do not lead from %s to %s", delta,
        start, limit);
  }
}
