package headrace;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.common.math.LongMath;
import headrace.pb.Tensor.TensorShapeProto;
import java.util.Arrays;
import java.util.stream.Collectors;

/** The sizes of a tensor's axes, of which any, or even their number, may be unknown. Immutable. */
public final class Shape {
  /** Stands for a size, a rank or a count that is not known. */
  public static final int UNKNOWN = -1;

  private static final int MAX_RANK = 254;
  private static final Shape UNKNOWN_RANK = new Shape(null);

  private final long[] sizes;

  private Shape(long[] sizes) {
    this.sizes = sizes;
  }

  /** A shape of unknown rank. */
  public static Shape unknown() {
    return UNKNOWN_RANK;
  }

  /** The shape of rank 0. */
  public static Shape scalar() {
    return make();
  }

  /** A shape with these sizes, where -1 is an unknown one. */
  public static Shape make(long... sizes) {
    checkRank(sizes.length);
    for (long size : sizes) {
      checkArgument(size >= UNKNOWN, "A size must be at least -1, but one is %s", size);
    }
    return new Shape(sizes.clone());
  }

  /** The rank, or -1 if that is unknown. */
  public int numDimensions() {
    return sizes == null ? UNKNOWN : sizes.length;
  }

  /** The size of an axis, which may count from the end, or -1 if the size or rank is unknown. */
  public long size(int axis) {
    return sizes == null ? UNKNOWN : sizes[axis(axis, sizes.length)];
  }

  /** Every size. The rank must be known. */
  public long[] toArray() {
    checkState(sizes != null, "The shape's rank is unknown");
    return sizes.clone();
  }

  /** The product of the sizes, or -1 if any is unknown. */
  public long numElements() {
    if (sizes == null) {
      return UNKNOWN;
    }
    long count = 1;
    for (long size : sizes) {
      if (size == UNKNOWN) {
        return UNKNOWN;
      }
      count = LongMath.saturatedMultiply(count, size);
    }
    checkArgument(count < Long.MAX_VALUE, "The shape %s has too many elements", this);
    return count;
  }

  /** Whether one tensor could have both shapes. */
  public boolean isCompatibleWith(Shape other) {
    if (sizes == null || other.sizes == null) {
      return true;
    }
    boolean compatible = sizes.length == other.sizes.length;
    for (int i = 0; compatible && i < sizes.length; i++) {
      compatible = agree(sizes[i], other.sizes[i]);
    }
    return compatible;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Shape shape && Arrays.equals(sizes, shape.sizes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(sizes);
  }

  /** For example {@code [?, 784]}, or {@code <unknown>}. */
  @Override
  public String toString() {
    if (sizes == null) {
      return "<unknown>";
    }
    return Arrays.stream(sizes)
        .mapToObj(size -> size == UNKNOWN ? "?" : Long.toString(size))
        .collect(Collectors.joining(", ", "[", "]"));
  }

  /** Unknown sizes, or an unknown rank for -1. */
  static Shape ofRank(long rank) {
    if (rank == UNKNOWN) {
      return UNKNOWN_RANK;
    }
    checkRank(rank);
    long[] sizes = new long[(int) rank];
    Arrays.fill(sizes, UNKNOWN);
    return new Shape(sizes);
  }

  /** Checks an axis, and counts it from the front. */
  static int axis(long axis, int rank) {
    checkArgument(
        -rank <= axis && axis < rank, "The axis %s is not in [%s, %s)", axis, -rank, rank);
    return (int) (axis < 0 ? axis + rank : axis);
  }

  static boolean agree(long size, long other) {
    return size == other || size == UNKNOWN || other == UNKNOWN;
  }

  boolean hasRank() {
    return sizes != null;
  }

  /** An unknown rank becomes this one, unless it is -1 too. */
  Shape withRank(long rank) {
    checkArgument(agree(numDimensions(), rank), "The shape %s must have rank %s", this, rank);
    return hasRank() ? this : ofRank(rank);
  }

  Shape withMinRank(int rank) {
    checkArgument(!hasRank() || sizes.length >= rank,
        "The shape %s must have a rank of at least %s", this, rank);
    return this;
  }

  /** All that is known of either shape. */
  Shape merge(Shape other) {
    checkArgument(isCompatibleWith(other), "The shapes %s and %s differ", this, other);
    if (!hasRank()) {
      return other;
    }
    long[] merged = new long[sizes.length];
    Arrays.setAll(merged, i -> Math.max(sizes[i], other.size(i)));
    return new Shape(merged);
  }

  // The methods below leave an unknown rank unknown.

  Shape withSize(long axis, long size) {
    if (!hasRank()) {
      return this;
    }
    long[] changed = sizes.clone();
    changed[axis(axis, sizes.length)] = size;
    return make(changed);
  }

  /** The axis is one of the result. */
  Shape insert(long axis, long size) {
    if (!hasRank()) {
      return this;
    }
    int at = axis(axis, sizes.length + 1);
    return part(0, at).append(make(size)).append(part(at, sizes.length));
  }

  Shape remove(long axis) {
    if (!hasRank()) {
      return this;
    }
    int at = axis(axis, sizes.length);
    return part(0, at).append(part(at + 1, sizes.length));
  }

  Shape part(int begin, int end) {
    return hasRank() ? new Shape(Arrays.copyOfRange(sizes, begin, end)) : this;
  }

  Shape append(Shape other) {
    if (!hasRank() || !other.hasRank()) {
      return UNKNOWN_RANK;
    }
    long[] both = Arrays.copyOf(sizes, sizes.length + other.sizes.length);
    System.arraycopy(other.sizes, 0, both, sizes.length, other.sizes.length);
    return make(both);
  }

  static Shape fromProto(TensorShapeProto proto) {
    if (proto.getUnknownRank()) {
      return UNKNOWN_RANK;
    }
    long[] sizes = new long[proto.getDimCount()];
    Arrays.setAll(sizes, i -> proto.getDim(i).getSize());
    return make(sizes);
  }

  TensorShapeProto toProto() {
    TensorShapeProto.Builder proto = TensorShapeProto.newBuilder().setUnknownRank(!hasRank());
    for (int i = 0; i < numDimensions(); i++) {
      proto.addDim(TensorShapeProto.Dim.newBuilder().setSize(sizes[i]));
    }
    return proto.build();
  }

  private static void checkRank(long rank) {
    checkArgument(rank <= MAX_RANK, "A rank of %s is above the limit of %s", rank, MAX_RANK);
  }
}
