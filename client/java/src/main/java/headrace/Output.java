package headrace;

import static com.google.common.base.Preconditions.checkArgument;

/** A tensor that an operation will compute. Each has one instance, so identity is equality. */
public final class Output {
  private final Operation operation;
  private final int index;
  private final Signature.Edge edge;
  private final Shape shape;
  private final String name;

  Output(Operation operation, int index, Signature.Edge edge, Shape shape) {
    this.operation = operation;
    this.index = index;
    this.edge = edge;
    this.shape = shape;
    name = operation.name() + ":" + index;
  }

  public Operation op() {
    return operation;
  }

  /** Its place among all the operation's outputs. */
  public int index() {
    return index;
  }

  /** For example {@code layer/MatMul:0}. */
  public String name() {
    return name;
  }

  public DataType dataType() {
    return edge.type();
  }

  /** What is known of the shape before the graph runs. */
  public Shape shape() {
    return shape;
  }

  @Override
  public String toString() {
    return name + " (" + dataType() + " " + shape + ")";
  }

  Signature.Edge edge() {
    return edge;
  }

  /** As a NodeDef names it. */
  String inputName() {
    return index == 0 ? operation.name() : name;
  }

  void checkFeed(Tensor value) {
    checkArgument(value.dataType() == dataType() && shape.isCompatibleWith(value.shape()),
        "%s cannot be fed to %s", value, this);
  }
}
