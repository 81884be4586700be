package headrace;

/** The value of a {@code func} attr: the name of a function that the graph has imported. */
public record FunctionRef(String name) {}
