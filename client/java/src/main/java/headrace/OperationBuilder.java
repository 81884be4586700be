package headrace;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import headrace.pb.Graph.NodeDef;
import headrace.pb.Graph.OpDef.ArgDef;
import headrace.pb.Graph.OpDef.AttrDef;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Describes one operation, for one thread. Inputs go in the signature's order. Attrs that have
 * defaults, or that the inputs imply, may be left out.
 *
 * <p>A mistake is an {@link IllegalArgumentException} that leaves the graph as it was. Use after
 * {@link #build}, or after the graph is closed, is an {@link IllegalStateException}.
 */
public final class OperationBuilder {
  private static final String DEVICE_PART =
      "(job:([A-Za-z]\\w*|\\*)|(replica|task|cpu|gpu|CPU|GPU):(\\d+|\\*)|device:([A-Za-z]\\w*|\\*)("
      + ":(\\d+|\\*))?)";
  private static final Pattern DEVICE = Pattern.compile("(/" + DEVICE_PART + ")*/?");

  private final Graph graph;
  private final Signature signature;
  private final NodeDef.Builder node;
  private final boolean renames;
  private final List<List<Output>> arguments = new ArrayList<>();
  private final Set<Operation> controlInputs = new LinkedHashSet<>();
  private boolean built;

  /** With {@code renames}, a name that is taken gets a suffix. */
  OperationBuilder(Graph graph, Signature signature, String name, boolean renames) {
    Graph.checkName(name);
    this.graph = graph;
    this.signature = signature;
    this.renames = renames;
    node = NodeDef.newBuilder().setOp(signature.def().getName()).setName(name);
  }

  public OperationBuilder addInput(Output input) {
    return addArgument(List.of(input), false);
  }

  public OperationBuilder addInputList(List<Output> inputs) {
    return addArgument(List.copyOf(inputs), true);
  }

  public OperationBuilder addInputList(Output... inputs) {
    return addInputList(List.of(inputs));
  }

  /** Makes the operation wait for another. */
  public OperationBuilder addControlInput(Operation control) {
    checkUsable();
    graph.checkOwns(control);
    controlInputs.add(control);
    return this;
  }

  /** Asks for a device, in whole or in part, such as {@code /job:ps/task:0}. */
  public OperationBuilder setDevice(String device) {
    checkUsable();
    checkArgument(DEVICE.matcher(device).matches(),
        "'%s' is not a device name like /job:worker/task:0/device:CPU:0", device);
    node.setDevice(device);
    return this;
  }

  public OperationBuilder setAttr(String name, String value) {
    return set(name, value);
  }

  public OperationBuilder setAttr(String name, byte[] value) {
    return set(name, value);
  }

  public OperationBuilder setAttr(String name, long value) {
    return set(name, value);
  }

  public OperationBuilder setAttr(String name, double value) {
    return set(name, value);
  }

  public OperationBuilder setAttr(String name, boolean value) {
    return set(name, value);
  }

  public OperationBuilder setAttr(String name, DataType value) {
    return set(name, value);
  }

  public OperationBuilder setAttr(String name, Shape value) {
    return set(name, value);
  }

  public OperationBuilder setAttr(String name, Tensor value) {
    return set(name, value);
  }

  public OperationBuilder setAttr(String name, FunctionRef value) {
    return set(name, value);
  }

  public OperationBuilder setAttr(String name, String[] value) {
    return set(name, value);
  }

  public OperationBuilder setAttr(String name, byte[][] value) {
    return set(name, value);
  }

  public OperationBuilder setAttr(String name, int[] value) {
    return set(name, value);
  }

  public OperationBuilder setAttr(String name, long[] value) {
    return set(name, value);
  }

  public OperationBuilder setAttr(String name, float[] value) {
    return set(name, value);
  }

  public OperationBuilder setAttr(String name, boolean[] value) {
    return set(name, value);
  }

  public OperationBuilder setAttr(String name, DataType[] value) {
    return set(name, value);
  }

  public OperationBuilder setAttr(String name, Shape[] value) {
    return set(name, value);
  }

  public OperationBuilder setAttr(String name, Tensor[] value) {
    return set(name, value);
  }

  public OperationBuilder setAttr(String name, FunctionRef[] value) {
    return set(name, value);
  }

  /** Checks the operation and adds it to the graph. */
  public Operation build() {
    checkUsable();
    try {
      List<ArgDef> wanted = signature.def().getInputArgList();
      checkArgument(arguments.size() == wanted.size(), "It takes the inputs %s, but has only %s",
          wanted.stream().map(ArgDef::getName).toList(), arguments.size());
      NodeDef.Builder def = node.clone();
      List<Output> inputs = new ArrayList<>();
      for (int i = 0; i < wanted.size(); i++) {
        inferAttrs(def, wanted.get(i), arguments.get(i));
        inputs.addAll(arguments.get(i));
      }
      inputs.forEach(input -> def.addInput(input.inputName()));
      controlInputs.forEach(control -> def.addInput("^" + control.name()));
      Operation operation = graph.add(signature, def, inputs, renames);
      built = true;
      return operation;
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw Operation.blame(node.getOp(), node.getName(), e);
    }
  }

  OperationBuilder set(String name, Object value) {
    checkUsable();
    // Attrs such as _class belong to no signature.
    if (name.startsWith("_")) {
      node.putAttr(name, AttrValues.encode(value));
      return this;
    }
    try {
      AttrDef def = findAttr(name);
      boolean widens = def.getType().equals("float") && value instanceof Long;
      var encoded = AttrValues.encode(widens ? (Object) ((Long) value).floatValue() : value);
      AttrValues.check(def, encoded);
      node.putAttr(name, encoded);
      return this;
    } catch (IllegalArgumentException e) {
      throw Operation.blame(node.getOp(), node.getName(), e);
    }
  }

  private AttrDef findAttr(String name) {
    List<String> names = signature.def().getAttrList().stream().map(AttrDef::getName).toList();
    checkArgument(names.contains(name), "It has no attr '%s', only %s", name, names);
    return signature.def().getAttr(names.indexOf(name));
  }

  private OperationBuilder addArgument(List<Output> inputs, boolean isList) {
    checkUsable();
    inputs.forEach(input -> graph.checkOwns(input.op()));
    checkArgument(arguments.size() < signature.def().getInputArgCount(),
        "%s '%s' takes only %s inputs", node.getOp(), node.getName(), arguments.size());
    ArgDef argument = signature.def().getInputArg(arguments.size());
    checkArgument(Signature.isList(argument) == isList, "The input '%s' of %s '%s' needs %s",
        argument.getName(), node.getOp(), node.getName(), isList ? "addInput" : "addInputList");
    arguments.add(inputs);
    return this;
  }

  private static void inferAttrs(NodeDef.Builder def, ArgDef argument, List<Output> inputs) {
    DataType[] types = inputs.stream().map(Output::dataType).toArray(DataType[] ::new);
    if (types.length > 0) {
      putIfAbsent(def, argument.getTypeAttr(), types[0]);
    }
    putIfAbsent(def, argument.getNumberAttr(), types.length);
    putIfAbsent(def, argument.getTypeListAttr(), types);
    // Lists of the wrong lengths could still add up to the right number of inputs.
    if (Signature.isList(argument)) {
      long length = argument.getNumberAttr().isEmpty()
          ? def.getAttrOrThrow(argument.getTypeListAttr()).getList().getTypeCount()
          : def.getAttrOrThrow(argument.getNumberAttr()).getI();
      checkArgument(length == types.length, "The input '%s' must be %s tensors, not %s",
          argument.getName(), length, types.length);
    }
  }

  private static void putIfAbsent(NodeDef.Builder def, String attr, Object value) {
    if (!attr.isEmpty() && !def.containsAttr(attr)) {
      def.putAttr(attr, AttrValues.encode(value));
    }
  }

  private void checkUsable() {
    checkState(!built, "The operation '%s' has already been built", node.getName());
    graph.checkOpen();
  }
}
