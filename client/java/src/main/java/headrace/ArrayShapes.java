package headrace;

import static com.google.common.base.Preconditions.checkArgument;
import static headrace.Shape.UNKNOWN;

import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The shape rules for ops that rearrange, join and divide tensors. */
final class ArrayShapes {
  private ArrayShapes() {}

  static Shape reshape(ShapeCall c) {
    Shape wanted = c.asShape(1, true);
    long[] sizes = c.integers(1);
    if (sizes == null) {
      return wanted;
    }
    int open = Longs.indexOf(sizes, UNKNOWN);
    checkArgument(open == Longs.lastIndexOf(sizes, UNKNOWN), "Only one size may be -1 in %s",
        Longs.asList(sizes));
    long count = c.input(0).numElements();
    long known = (open < 0 ? wanted : wanted.remove(open)).numElements();
    if (count == UNKNOWN) {
      return wanted;
    }
    checkArgument(open < 0 || known == 0 ? count == known : count % known == 0,
        "The %s elements of %s do not fit the shape %s", count, c.input(0), wanted);
    return open < 0 || known == 0 ? wanted : wanted.withSize(open, count / known);
  }

  static Shape transpose(ShapeCall c) {
    Shape input = c.input(0).withRank(c.length(1));
    long[] order = c.integers(1);
    if (order == null) {
      return Shape.ofRank(input.numDimensions());
    }
    return Shape.make(
        Arrays.stream(order).map(axis -> input.size(Shape.axis(axis, order.length))).toArray());
  }

  static Shape expandDims(ShapeCall c) {
    Long axis = c.integer(1);
    return axis == null ? Shape.unknown() : c.input(0).insert(axis, 1);
  }

  static Shape squeeze(ShapeCall c) {
    Shape input = c.input(0);
    List<Long> axes = c.attr("squeeze_dims").getList().getIList();
    if (!input.hasRank() || (axes.isEmpty() && input.numElements() == UNKNOWN)) {
      return Shape.unknown();
    }
    boolean[] listed = new boolean[input.numDimensions()];
    for (long given : axes) {
      int axis = Shape.axis(given, listed.length);
      checkArgument(Shape.agree(input.size(axis), 1), "Axis %s of %s is not 1", given, input);
      listed[axis] = true;
    }
    return Shape.make(IntStream.range(0, listed.length)
            .filter(i -> axes.isEmpty() ? input.size(i) != 1 : !listed[i])
            .mapToLong(input::size)
            .toArray());
  }

  static Shape concat(ShapeCall c) {
    int axisInput = c.find("axis", "concat_dim");
    List<Shape> parts = new ArrayList<>(c.inputs());
    parts.remove(axisInput);
    Shape result = Shape.unknown();
    for (Shape part : parts) {
      result = Shape.ofRank(part.withMinRank(1).withRank(result.numDimensions()).numDimensions());
    }
    Long given = c.integer(axisInput);
    if (given == null || !result.hasRank()) {
      return result;
    }
    int axis = Shape.axis(given, result.numDimensions());
    long total = 0;
    for (Shape part : parts) {
      result = result.merge(part.withSize(axis, UNKNOWN));
      total = add(total, part.size(axis));
    }
    return result.withSize(axis, total);
  }

  static Shape stack(ShapeCall c) {
    List<Shape> parts = c.inputs();
    return parts.stream()
        .reduce(Shape.unknown(), Shape::merge)
        .insert(c.attr("axis").getI(), parts.size());
  }

  static Shape unstack(ShapeCall c) {
    long axis = c.attr("axis").getI();
    Shape part = c.input(0).remove(axis);
    checkArgument(Shape.agree(c.input(0).size((int) axis), c.numOutputs()),
        "Axis %s of %s does not have %s entries", axis, c.input(0), c.numOutputs());
    return part;
  }

  static List<Shape> split(ShapeCall c) {
    Shape value = c.input(c.find("value"));
    int sizesInput = c.find("size_splits");
    int count = c.numOutputs();
    checkArgument(sizesInput < 0 || Shape.agree(c.length(sizesInput), count),
        "size_splits must have %s entries", count);
    Long given = c.integer(c.find("split_dim"));
    if (given == null || !value.hasRank()) {
      return c.each(Shape.ofRank(value.numDimensions()));
    }
    int axis = Shape.axis(given, value.numDimensions());
    long whole = value.size(axis);
    if (sizesInput < 0) {
      checkArgument(whole == UNKNOWN || whole % count == 0, "Axis %s of %s has no %s equal parts",
          axis, value, count);
      return c.each(value.withSize(axis, whole == UNKNOWN ? UNKNOWN : whole / count));
    }
    long[] sizes = c.integers(sizesInput);
    if (sizes == null) {
      return c.each(value.withSize(axis, UNKNOWN));
    }
    completeSizes(sizes, whole);
    return Arrays.stream(sizes).mapToObj(size -> value.withSize(axis, size)).toList();
  }

  static Shape gather(ShapeCall c) {
    Shape params = c.variable().withMinRank(1);
    Shape indices = c.input(1);
    if (!params.hasRank() || !indices.hasRank()) {
      return Shape.unknown();
    }
    long declared = c.attr("batch_dims").getI();
    long batchDims = declared < 0 ? declared + indices.numDimensions() : declared;
    checkArgument(0 <= batchDims && batchDims <= indices.numDimensions(),
        "batch_dims = %s does not suit indices of shape %s", declared, indices);
    Shape picked = indices.part((int) batchDims, indices.numDimensions());
    Long given = c.find("axis") < 0 ? Long.valueOf(batchDims) : c.integer(2);
    if (given == null) {
      return Shape.ofRank(params.numDimensions() - 1 + picked.numDimensions());
    }
    int axis = Shape.axis(given, params.numDimensions());
    return params.part(0, axis).append(picked).append(
        params.part(axis + 1, params.numDimensions()));
  }

  static Shape tile(ShapeCall c) {
    Shape multiples = c.asShape(1, false);
    Shape input = c.input(0).withRank(multiples.numDimensions());
    for (int i = 0; i < input.numDimensions(); i++) {
      boolean known = input.size(i) != UNKNOWN && multiples.size(i) != UNKNOWN;
      input =
          input.withSize(i, known ? Math.multiplyExact(input.size(i), multiples.size(i)) : UNKNOWN);
    }
    return input;
  }

  static Shape pad(ShapeCall c) {
    Shape table = c.input(1).merge(Shape.make(c.input(0).numDimensions(), 2));
    Shape input = c.input(0).withRank(table.size(0));
    long[] paddings = c.integers(1);
    if (paddings == null) {
      return Shape.ofRank(input.numDimensions());
    }
    for (int i = 0; i < paddings.length; i++) {
      checkArgument(paddings[i] >= 0, "The padding %s is negative", paddings[i]);
      input = input.withSize(i / 2, add(input.size(i / 2), paddings[i]));
    }
    return input;
  }

  static Shape oneHot(ShapeCall c) {
    Long depth = c.integer(1);
    checkArgument(depth == null || depth >= 0, "The depth %s is negative", depth);
    return c.input(0).insert(c.attr("axis").getI(), depth == null ? UNKNOWN : depth);
  }

  /** Checks that the sizes add up, and gives the rest to a -1 among them. */
  private static void completeSizes(long[] sizes, long whole) {
    int open = Longs.indexOf(sizes, UNKNOWN);
    long rest = whole - Arrays.stream(sizes).filter(size -> size != UNKNOWN).sum();
    boolean addsUp = whole == UNKNOWN || (open < 0 ? rest == 0 : rest >= 0);
    checkArgument(addsUp && open == Longs.lastIndexOf(sizes, UNKNOWN),
        "The sizes %s do not divide an axis of shape %s", Longs.asList(sizes), Shape.make(whole));
    if (open >= 0 && whole != UNKNOWN) {
      sizes[open] = rest;
    }
  }

  private static long add(long a, long b) {
    return a == UNKNOWN || b == UNKNOWN ? UNKNOWN : Math.addExact(a, b);
  }
}
