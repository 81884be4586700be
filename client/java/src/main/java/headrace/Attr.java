package headrace;

/** A value for one of an op's optional attrs. {@link Attrs} makes these. */
public final class Attr {
  private final String name;
  private final Object value;

  Attr(String name, Object value) {
    this.name = name;
    this.value = value;
  }

  void applyTo(OperationBuilder builder) {
    builder.set(name, value);
  }
}
