package headrace;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Ints;

/** The parts of {@code op:index}, where a missing index is 0. */
record TensorName(String operation, int index) {
  static TensorName parse(String name) {
    int colon = name.lastIndexOf(':');
    if (colon < 0) {
      return new TensorName(name, 0);
    }
    Integer index = Ints.tryParse(name.substring(colon + 1));
    checkArgument(index != null, "'%s' is not a tensor name like op:0", name);
    return new TensorName(name.substring(0, colon), index);
  }
}
