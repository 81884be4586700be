package headrace;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Primitives;
import java.lang.reflect.Array;
import java.util.function.Consumer;

/** A Java scalar or array of arrays, seen as a shape and a series of innermost rows. */
final class NestedArray {
  private final Object array;
  private final Class<?> elementType;
  private final Shape shape;

  /** With {@code bytesAreStrings}, a {@code byte[]} is one element. */
  NestedArray(Object value, boolean bytesAreStrings) {
    Class<?> type = value.getClass();
    int rank = 0;
    for (; type.isArray() && !(bytesAreStrings && type == byte[].class); rank++) {
      type = type.getComponentType();
    }
    elementType = rank == 0 ? Primitives.unwrap(type) : type;
    long[] sizes = new long[rank];
    Object first = value;
    for (int axis = 0; axis < rank && first != null; axis++) {
      sizes[axis] = Array.getLength(first);
      first = sizes[axis] == 0 ? null : Array.get(first, 0);
    }
    shape = Shape.make(sizes);
    if (rank == 0) {
      array = Array.newInstance(elementType, 1);
      Array.set(array, 0, value);
    } else {
      array = value;
    }
  }

  Class<?> elementType() {
    return elementType;
  }

  Shape shape() {
    return shape;
  }

  /** A scalar is a row of one. Throws if the array is ragged. */
  void forEachRow(Consumer<Object> action) {
    if (shape.numDimensions() == 0) {
      action.accept(array);
    } else {
      visit(array, 0, action);
    }
  }

  private void visit(Object part, int axis, Consumer<Object> action) {
    checkArgument(part != null && Array.getLength(part) == shape.size(axis),
        "The array is not rectangular: its first entries give the shape %s, but another differs on "
            + "axis %s",
        shape, axis);
    if (axis == shape.numDimensions() - 1) {
      action.accept(part);
      return;
    }
    for (Object child : (Object[]) part) {
      visit(child, axis + 1, action);
    }
  }
}
