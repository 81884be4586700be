package headrace;

import java.util.ArrayList;
import java.util.List;

/**
 * Adds operations to a graph, with one method for each op. Immutable: the {@code with} methods
 * return another {@code Ops} that has one more setting.
 *
 * <pre>{@code
 * Ops ops = new Ops(graph);
 * Output y = ops.withName("y").matMul(x, w, Attrs.transposeB(true));
 * }</pre>
 */
public final class Ops extends RawOps {
  private final Graph graph;
  private final String scope;
  private final String name; // Null to derive one from the op's.
  private final String device;
  private final List<Operation> controlInputs;

  public Ops(Graph graph) {
    this(graph, "", null, "", List.of());
  }

  private Ops(
      Graph graph, String scope, String name, String device, List<Operation> controlInputs) {
    this.graph = graph;
    this.scope = scope;
    this.name = name;
    this.device = device;
    this.controlInputs = controlInputs;
  }

  /** Gives the next operation exactly this name, within the scope. */
  public Ops withName(String name) {
    return new Ops(graph, scope, name, device, controlInputs);
  }

  /** Puts {@code subScope/} before names, after any present scope. */
  public Ops withSubScope(String subScope) {
    return new Ops(graph, scope + subScope + "/", name, device, controlInputs);
  }

  /** Replaces the device that operations ask for. */
  public Ops withDevice(String device) {
    return new Ops(graph, scope, name, device, controlInputs);
  }

  /** Makes operations wait for these too. */
  public Ops withControlInputs(Operation... more) {
    List<Operation> all = new ArrayList<>(controlInputs);
    all.addAll(List.of(more));
    return new Ops(graph, scope, name, device, List.copyOf(all));
  }

  /** A constant from a tensor, or from anything that {@link Tensor#of(Object)} takes. */
  public Output constant(Object value) {
    Tensor tensor = value instanceof Tensor given ? given : Tensor.of(value);
    return constOp(tensor, tensor.dataType());
  }

  /** A placeholder of a known or partly known shape. */
  public Output placeholder(DataType dtype, Shape shape) {
    return placeholder(dtype, Attrs.shape(shape));
  }

  @Override
  OperationBuilder start(String type, Attr... options) {
    OperationBuilder builder =
        graph.opBuilder(type, scope + (name == null ? type : name), name == null);
    builder.setDevice(device);
    controlInputs.forEach(builder::addControlInput);
    for (Attr option : options) {
      option.applyTo(builder);
    }
    return builder;
  }
}
