package headrace;

import static com.google.common.base.Preconditions.checkArgument;
import static headrace.Shape.UNKNOWN;

import java.util.Collections;
import java.util.List;

/** The shape rules for ops that slide a window. */
final class WindowShapes {
  private WindowShapes() {}

  static Shape conv2d(ShapeCall c) {
    Shape input = c.input(0).withRank(4);
    Shape filter = c.input(1).withRank(4);
    long channels = input.size(c.channelAxis());
    long perGroup = filter.size(2);
    checkArgument(
        channels == UNKNOWN || perGroup == UNKNOWN || (perGroup > 0 && channels % perGroup == 0),
        "The channels of the input %s are not a multiple of those that the filter %s takes", input,
        filter);
    int height = c.channelAxis() == 1 ? 2 : 1;
    return input.withSize(height, windows(c, input, height, filter.size(0)))
        .withSize(height + 1, windows(c, input, height + 1, filter.size(1)))
        .withSize(c.channelAxis(), filter.size(3));
  }

  static Shape pool(ShapeCall c) {
    if (c.text("data_format").equals("NCHW_VECT_C")) {
      return Shape.unknown();
    }
    int rank = c.attr("ksize").getList().getICount();
    List<Long> window = positives(c, "ksize", rank);
    Shape input = c.input(0).withRank(rank);
    long[] sizes = new long[rank];
    for (int axis = 0; axis < rank; axis++) {
      sizes[axis] = windows(c, input, axis, window.get(axis));
    }
    return Shape.make(sizes);
  }

  private static long windows(ShapeCall c, Shape input, int axis, long window) {
    int rank = input.numDimensions();
    long stride = positives(c, "strides", rank).get(axis);
    long dilation = positives(c, "dilations", rank).get(axis);
    long padding = 0;
    if (c.text("padding").equals("EXPLICIT")) {
      List<Long> pairs = entries(c, "explicit_paddings", 2 * rank);
      padding = pairs.get(2 * axis) + pairs.get(2 * axis + 1);
    }
    checkArgument(window != 0, "The window is empty on axis %s", axis);
    long size = input.size(axis);
    if (size != UNKNOWN && c.text("padding").equals("SAME")) {
      return (size + stride - 1) / stride;
    }
    if (size == UNKNOWN || window == UNKNOWN) {
      return UNKNOWN;
    }
    long room = size + padding - (window - 1) * dilation - 1;
    checkArgument(room >= 0, "A window of %s does not fit axis %s of %s", window, axis, input);
    return room / stride + 1;
  }

  /** An absent attr is all ones. */
  private static List<Long> positives(ShapeCall c, String attr, int count) {
    List<Long> values = c.has(attr) ? entries(c, attr, count) : Collections.nCopies(count, 1L);
    checkArgument(
        Collections.min(values) > 0, "The attr '%s' must be positive, not %s", attr, values);
    return values;
  }

  private static List<Long> entries(ShapeCall c, String attr, int count) {
    List<Long> values = c.attr(attr).getList().getIList();
    checkArgument(values.size() == count, "The attr '%s' must have %s entries, but is %s", attr,
        count, values);
    return values;
  }
}
