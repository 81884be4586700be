package headrace;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.protobuf.InvalidProtocolBufferException;
import headrace.pb.Graph.FunctionDef;
import headrace.pb.Graph.GradientDef;
import headrace.pb.Graph.GraphDef;
import headrace.pb.Graph.NodeDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * A dataflow graph, which only grows. Thread-safe, even while sessions run it. Use after {@link
 * #close} is an {@link IllegalStateException}.
 */
public final class Graph implements AutoCloseable {
  // The version of the GraphDef format that TensorFlow 2.19 writes.
  private static final int PRODUCER = 2129;
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9.][A-Za-z0-9_./>-]*");

  /** How much the graph held at some moment. */
  record Revision(int operations, int functions, int gradients) {
    static final Revision EMPTY = new Revision(0, 0, 0);
  }

  /** What was added up to a revision. */
  record Extension(GraphDef def, Revision revision) {}

  private final Object lock = new Object();
  // Steps read these three without the lock.
  private final Map<String, Operation> byName = new ConcurrentHashMap<>();
  private volatile Revision revision = Revision.EMPTY;
  private volatile boolean closed;

  private final List<Operation> operations = new ArrayList<>();
  private final Map<String, FunctionDef> functions = new LinkedHashMap<>();
  private final Set<GradientDef> gradients = new LinkedHashSet<>();
  private final Map<String, Integer> lastSuffixes = new HashMap<>();

  public Graph() {}

  /** Starts an operation whose type is an op or an imported function. */
  public OperationBuilder opBuilder(String type, String name) {
    return opBuilder(type, name, false);
  }

  /** The operation of that name, or null. */
  public Operation operation(String name) {
    checkOpen();
    return byName.get(name);
  }

  /** The tensor named {@code op:index}, or {@code op} for its first. It must exist. */
  public Output output(String name) {
    TensorName parsed = TensorName.parse(name);
    return requireOperation(parsed.operation()).output(parsed.index());
  }

  /** A snapshot, in the order in which they were added. */
  public List<Operation> operations() {
    synchronized (lock) {
      checkOpen();
      return List.copyOf(operations);
    }
  }

  /** Adds the nodes and functions of a serialized GraphDef: all of them, or on an error none. */
  public void importGraphDef(byte[] graphDef) {
    importGraphDef(graphDef, "");
  }

  /** The same, with {@code prefix/} before the name of each node and loop. */
  public void importGraphDef(byte[] graphDef, String prefix) {
    GraphDef def;
    try {
      def = GraphDef.parseFrom(graphDef);
    } catch (InvalidProtocolBufferException e) {
      throw new IllegalArgumentException("The bytes are not a GraphDef: " + e.getMessage(), e);
    }
    checkArgument(def.getVersions().getMinConsumer() <= PRODUCER,
        "The GraphDef needs version %s of the format, but this is version %s",
        def.getVersions().getMinConsumer(), PRODUCER);
    synchronized (lock) {
      checkOpen();
      Map<String, FunctionDef> library = new LinkedHashMap<>(functions);
      for (FunctionDef function : def.getLibrary().getFunctionList()) {
        String name = function.getSignature().getName();
        checkArgument(library.computeIfAbsent(name, absent -> function).equals(function),
            "The graph already has another function named '%s'", name);
      }
      List<Operation> imported =
          new Importer(this, def, prefix, type -> signature(type, library)).run();
      functions.putAll(library);
      gradients.addAll(def.getLibrary().getGradientList());
      publish(imported);
    }
  }

  /** The whole graph as a serialized GraphDef. */
  public byte[] toGraphDef() {
    return since(Revision.EMPTY).def().toByteArray();
  }

  /** A table for people: each operation with its inputs, output types and shapes, and device. */
  public String summary() {
    return GraphSummary.of(operations());
  }

  /** Lets go of the operations. Sessions on the graph can then only be closed. */
  @Override
  public void close() {
    synchronized (lock) {
      closed = true;
      byName.clear();
      operations.clear();
      functions.clear();
    }
  }

  OperationBuilder opBuilder(String type, String name, boolean renames) {
    synchronized (lock) {
      checkOpen();
      return new OperationBuilder(this, signature(type, functions), name, renames);
    }
  }

  Operation add(Signature signature, NodeDef.Builder node, List<Output> inputs, boolean renames) {
    synchronized (lock) {
      checkOpen();
      String wanted = node.getName();
      while (renames && byName.containsKey(node.getName())) {
        node.setName(wanted + "_" + lastSuffixes.merge(wanted, 1, Integer::sum));
      }
      checkUnused(node.getName());
      Operation operation = new Operation(this, signature, node, inputs);
      publish(List.of(operation));
      return operation;
    }
  }

  /** It covers every operation that the caller has seen. */
  Revision revision() {
    checkOpen();
    return revision;
  }

  Extension since(Revision known) {
    synchronized (lock) {
      checkOpen();
      GraphDef.Builder def = GraphDef.newBuilder();
      def.getVersionsBuilder().setProducer(PRODUCER);
      operations.subList(known.operations(), operations.size())
          .forEach(op -> def.addNode(op.def()));
      functions.values()
          .stream()
          .skip(known.functions())
          .forEach(def.getLibraryBuilder()::addFunction);
      gradients.stream().skip(known.gradients()).forEach(def.getLibraryBuilder()::addGradient);
      return new Extension(def.build(), revision);
    }
  }

  Operation requireOperation(String name) {
    Operation operation = operation(name);
    checkArgument(operation != null, "The graph has no operation named '%s'", name);
    return operation;
  }

  /** The operation of that name or null, even once the graph is closed. */
  Operation find(String name) {
    return byName.get(name);
  }

  void checkOpen() {
    checkState(!closed, "The graph is closed");
  }

  void checkOwns(Operation operation) {
    checkArgument(operation.graph() == this, "%s belongs to another graph", operation);
  }

  void checkUnused(String name) {
    checkArgument(!byName.containsKey(name), "The graph already has an operation named '%s'", name);
  }

  static void checkName(String name) {
    checkArgument(NAME.matcher(name).matches(), "The name '%s' does not match %s", name, NAME);
  }

  private void publish(List<Operation> added) {
    operations.addAll(added);
    // Before the names, so that whoever finds an operation also sees a revision that has it.
    revision = new Revision(operations.size(), functions.size(), gradients.size());
    added.forEach(operation -> byName.put(operation.name(), operation));
  }

  private static Signature signature(String type, Map<String, FunctionDef> library) {
    FunctionDef function = library.get(type);
    Signature signature =
        function == null ? Signature.ofOp(type) : new Signature(function.getSignature(), "");
    checkArgument(signature != null, "There is no op or function named '%s'", type);
    return signature;
  }
}
