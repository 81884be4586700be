package headrace;

import static com.google.common.base.Preconditions.checkArgument;
import static headrace.Shape.UNKNOWN;

import com.google.common.primitives.Longs;
import java.util.stream.IntStream;

/** The shape rules for slices. */
final class SliceShapes {
  private final ShapeCall call;
  // Of a strided slice. The first two are null if unknown.
  private final long[] begin;
  private final long[] end;
  private final long[] strides;

  private SliceShapes(ShapeCall call, long[] strides) {
    this.call = call;
    this.strides = strides;
    begin = call.integers(1);
    end = call.integers(2);
  }

  static Shape slice(ShapeCall c) {
    Shape input = c.input(0).withRank(c.length(1)).withRank(c.length(2));
    long[] begin = c.integers(1);
    long[] sizes = c.integers(2);
    if (sizes == null) {
      return Shape.ofRank(input.numDimensions());
    }
    for (int i = 0; i < sizes.length; i++) {
      long start = begin == null ? 0 : begin[i];
      long whole = input.size(i);
      checkArgument(start >= 0 && (whole == UNKNOWN || Math.max(sizes[i], 0) <= whole - start),
          "The slice lies outside axis %s of %s", i, input);
      if (sizes[i] == UNKNOWN && begin != null && whole != UNKNOWN) {
        sizes[i] = whole - start;
      }
    }
    return Shape.make(sizes);
  }

  static Shape stridedSlice(ShapeCall c) {
    c.input(1).withRank(1).merge(c.input(2)).merge(c.input(3));
    long[] strides = c.integers(3);
    if (strides == null || !c.input(0).hasRank()) {
      return Shape.unknown();
    }
    checkArgument(!Longs.contains(strides, 0), "A stride is 0");
    checkArgument(Long.bitCount(c.attr("ellipsis_mask").getI()) <= 1, "There are several ellipses");
    return new SliceShapes(c, strides).applyTo(c.input(0));
  }

  private Shape applyTo(Shape input) {
    int rank = input.numDimensions();
    int indexed = (int) IntStream.range(0, strides.length)
                      .filter(i -> !isSet("ellipsis_mask", i) && !isSet("new_axis_mask", i))
                      .count();
    checkArgument(indexed <= rank, "There are %s indices for the shape %s", indexed, input);
    Shape result = Shape.scalar();
    int axis = 0;
    for (int i = 0; i < strides.length; i++) {
      if (isSet("ellipsis_mask", i)) {
        result = result.append(input.part(axis, axis + rank - indexed));
        axis += rank - indexed;
      } else if (isSet("new_axis_mask", i)) {
        result = result.insert(-1, 1);
      } else if (isSet("shrink_axis_mask", i)) {
        long size = input.size(axis++);
        if (begin != null && size != UNKNOWN) {
          checkArgument(-size <= begin[i] && begin[i] < size,
              "The index %s is outside an axis of %s", begin[i], size);
        }
      } else {
        result = result.insert(-1, rangeLength(i, input.size(axis++)));
      }
    }
    return result.append(input.part(axis, rank));
  }

  private long rangeLength(int i, long size) {
    boolean openBegin = isSet("begin_mask", i);
    boolean openEnd = isSet("end_mask", i);
    if (size == UNKNOWN || ((begin == null || end == null) && !(openBegin && openEnd))) {
      return UNKNOWN;
    }
    boolean forward = strides[i] > 0;
    long low = forward ? 0 : -1;
    long high = low + size;
    long first = openBegin ? (forward ? low : high) : clamp(begin[i], size, low);
    long stop = openEnd ? (forward ? high : low) : clamp(end[i], size, low);
    long span = forward ? stop - first : first - stop;
    return span <= 0 ? 0 : Math.abs((span - 1) / strides[i]) + 1;
  }

  private static long clamp(long index, long size, long low) {
    return Longs.constrainToRange(index < 0 ? index + size : index, low, low + size);
  }

  private boolean isSet(String mask, int bit) {
    return bit < Long.SIZE && (call.attr(mask).getI() >>> bit & 1) != 0;
  }
}
