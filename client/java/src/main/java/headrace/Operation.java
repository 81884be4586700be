package headrace;

import static com.google.common.base.Preconditions.checkArgument;

import headrace.Signature.Edge;
import headrace.pb.Graph.NodeDef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A node of a graph. Immutable. Each has one instance, so identity is equality. */
public final class Operation {
  private final Graph graph;
  private final Signature signature;
  private final NodeDef def;
  private final List<Edge> inputEdges;
  private final List<Output> inputs;
  private final List<Output> outputs = new ArrayList<>();

  /**
   * Checks the node and infers its shapes. A null input is a loop's back edge, which {@link
   * #connect} must fill in before the graph gets the operation.
   */
  Operation(Graph graph, Signature signature, NodeDef.Builder node, List<Output> inputs) {
    this.graph = graph;
    this.signature = signature;
    this.inputs = new ArrayList<>(inputs);
    signature.completeAttrs(node);
    def = node.build();
    inputEdges = Signature.expand(signature.def().getInputArgList(), def.getAttrMap());
    checkArgument(inputs.size() == inputEdges.size(), "It takes %s input tensors, not %s",
        inputEdges.size(), inputs.size());
    for (int i = 0; i < inputs.size(); i++) {
      if (inputs.get(i) != null) {
        connect(i, inputs.get(i));
      }
    }
    List<Edge> edges = Signature.expand(signature.def().getOutputArgList(), def.getAttrMap());
    List<Shape> shapes = ShapeRules.infer(
        signature.shapeRule(), new ShapeCall(def, inputEdges, inputs, edges.size()));
    for (int i = 0; i < edges.size(); i++) {
      outputs.add(new Output(this, i, edges.get(i), shapes.get(i)));
    }
  }

  public Graph graph() {
    return graph;
  }

  public String name() {
    return def.getName();
  }

  /** The op's name, such as {@code MatMul}. */
  public String type() {
    return def.getOp();
  }

  /** The device that was asked for, or the empty string. */
  public String device() {
    return def.getDevice();
  }

  /** The input tensors, with lists laid end to end. */
  public List<Output> inputs() {
    return Collections.unmodifiableList(inputs);
  }

  public List<Operation> controlInputs() {
    return def.getInputList()
        .stream()
        .filter(input -> input.startsWith("^"))
        .map(input -> graph.requireOperation(input.substring(1)))
        .toList();
  }

  /** The output tensors, with lists laid end to end. */
  public List<Output> outputs() {
    return Collections.unmodifiableList(outputs);
  }

  public Output output(int index) {
    checkArgument(0 <= index && index < outputs.size(), "%s has %s outputs, so none is number %s",
        this, outputs.size(), index);
    return outputs.get(index);
  }

  /** The one tensor that the signature gives this name. */
  public Output output(String name) {
    List<Output> named = outputList(name);
    checkArgument(named.size() == 1, "'%s' of %s is a list of %s", name, this, named.size());
    return named.get(0);
  }

  /** The tensors that the signature gives this name. */
  public List<Output> outputList(String name) {
    List<String> names =
        signature.def().getOutputArgList().stream().map(arg -> arg.getName()).toList();
    checkArgument(names.contains(name), "%s has no output '%s', only %s", this, name, names);
    return outputs.stream().filter(output -> output.edge().argument().equals(name)).toList();
  }

  @Override
  public String toString() {
    return type() + " '" + name() + "'";
  }

  NodeDef def() {
    return def;
  }

  String shapeRule() {
    return signature.shapeRule();
  }

  void connect(int index, Output input) {
    Edge edge = inputEdges.get(index);
    checkArgument(input.dataType() == edge.type(), "The input '%s' must be %s, but is %s",
        edge.argument(), edge.type(), input);
    checkArgument(input.edge().isRef() || !edge.isRef(),
        "The input '%s' must be a ref, such as a variable, but is %s", edge.argument(), input);
    inputs.set(index, input);
  }

  /** Says which node a check was about. */
  static IllegalArgumentException blame(String type, String name, RuntimeException cause) {
    return new IllegalArgumentException(type + " '" + name + "': " + cause.getMessage(), cause);
  }
}
