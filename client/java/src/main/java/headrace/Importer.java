package headrace;

import static com.google.common.base.Preconditions.checkArgument;

import headrace.pb.Graph.AttrValue;
import headrace.pb.Graph.GraphDef;
import headrace.pb.Graph.NodeDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Makes checked operations of a GraphDef's nodes, which may be in any order. Adds none. */
final class Importer {
  // Up to this version, a placeholder of unknown shape was written as a scalar.
  private static final int LAST_PRODUCER_WITHOUT_SCALAR_PLACEHOLDERS = 21;
  private static final String COLOCATION = "loc:@";

  private final Graph graph;
  private final GraphDef def;
  private final String prefix;
  private final Function<String, Signature> signatures;
  // Both are keyed by the names in the GraphDef.
  private final Map<String, Integer> positions = new HashMap<>();
  private final Map<String, Operation> made = new LinkedHashMap<>();

  Importer(Graph graph, GraphDef def, String prefix, Function<String, Signature> signatures) {
    this.graph = graph;
    this.def = def;
    this.prefix = prefix.isEmpty() || prefix.endsWith("/") ? prefix : prefix + "/";
    this.signatures = signatures;
  }

  List<Operation> run() {
    for (NodeDef node : def.getNodeList()) {
      Graph.checkName(prefix + node.getName());
      graph.checkUnused(prefix + node.getName());
      checkArgument(positions.put(node.getName(), positions.size()) == null,
          "The GraphDef has two nodes named '%s'", node.getName());
    }
    for (NodeDef node : producersFirst()) {
      blaming(node, () -> make(node));
    }
    for (NodeDef node : def.getNodeList()) {
      checkArgument(made.containsKey(node.getName()),
          "'%s' depends on a cycle that is not a loop from NextIteration to Merge", node.getName());
    }
    for (NodeDef node : def.getNodeList()) {
      blaming(node, () -> closeLoops(node));
    }
    return List.copyOf(made.values());
  }

  /** Keeps the GraphDef's order where it can, and leaves out whatever depends on a cycle. */
  private List<NodeDef> producersFirst() {
    int[] waiting = new int[def.getNodeCount()];
    Map<String, List<Integer>> consumers = new HashMap<>();
    for (int i = 0; i < waiting.length; i++) {
      NodeDef node = def.getNode(i);
      for (String input : node.getInputList()) {
        checkArgument(positions.containsKey(producer(input)),
            "The input '%s' of '%s' is not in the GraphDef", input, node.getName());
        if (!isBackEdge(node, input)) {
          consumers.computeIfAbsent(producer(input), name -> new ArrayList<>()).add(i);
          waiting[i]++;
        }
      }
    }
    PriorityQueue<Integer> ready = new PriorityQueue<>();
    IntStream.range(0, waiting.length).filter(i -> waiting[i] == 0).forEach(ready::add);
    List<NodeDef> order = new ArrayList<>();
    while (!ready.isEmpty()) {
      NodeDef node = def.getNode(ready.remove());
      order.add(node);
      for (int consumer : consumers.getOrDefault(node.getName(), List.of())) {
        if (--waiting[consumer] == 0) {
          ready.add(consumer);
        }
      }
    }
    return order;
  }

  private void make(NodeDef node) {
    NodeDef.Builder copy = node.toBuilder().setName(prefix + node.getName()).clearInput();
    List<Output> inputs = new ArrayList<>();
    for (String input : node.getInputList()) {
      if (input.startsWith("^")) {
        copy.addInput("^" + prefix + producer(input));
        continue;
      }
      checkArgument(
          inputs.size() == copy.getInputCount(), "The input '%s' follows a control input", input);
      copy.addInput(prefix + input);
      inputs.add(isBackEdge(node, input) ? null : output(input));
    }
    adaptAttrs(copy);
    made.put(node.getName(), new Operation(graph, signatures.apply(node.getOp()), copy, inputs));
  }

  private void closeLoops(NodeDef node) {
    for (int i = 0; i < node.getInputCount(); i++) {
      if (isBackEdge(node, node.getInput(i))) {
        made.get(node.getName()).connect(i, output(node.getInput(i)));
      }
    }
  }

  private void adaptAttrs(NodeDef.Builder node) {
    AttrValue none = AttrValue.getDefaultInstance();
    if (node.containsAttr("_class")) {
      List<String> groups = AttrValues.strings(node.getAttrOrThrow("_class").getList());
      node.putAttr("_class",
          AttrValues.encode(groups.stream()
                  .map(group -> group.replace(COLOCATION, COLOCATION + prefix))
                  .toArray()));
    }
    // Two copies of a loop must not share a frame.
    if (node.containsAttr("frame_name")) {
      String frame = node.getAttrOrThrow("frame_name").getS().toStringUtf8();
      node.putAttr("frame_name", AttrValues.encode(prefix + frame));
    }
    if (def.getVersions().getProducer() <= LAST_PRODUCER_WITHOUT_SCALAR_PLACEHOLDERS
        && node.getOp().equals("Placeholder")
        && node.getAttrOrDefault("shape", none).getShape().getDimCount() == 0) {
      node.removeAttr("shape");
    }
  }

  private boolean isBackEdge(NodeDef consumer, String input) {
    return List.of("Merge", "RefMerge").contains(consumer.getOp()) && !input.startsWith("^")
        && def.getNode(positions.get(producer(input))).getOp().endsWith("NextIteration");
  }

  private Output output(String input) {
    TensorName name = TensorName.parse(input);
    return made.get(name.operation()).output(name.index());
  }

  private static String producer(String input) {
    return input.startsWith("^") ? input.substring(1) : TensorName.parse(input).operation();
  }

  private static void blaming(NodeDef node, Runnable step) {
    try {
      step.run();
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw Operation.blame(node.getOp(), node.getName(), e);
    }
  }
}
