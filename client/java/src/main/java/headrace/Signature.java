package headrace;

import static com.google.common.base.Preconditions.checkArgument;

import headrace.pb.Graph.AttrValue;
import headrace.pb.Graph.NodeDef;
import headrace.pb.Graph.OpDef;
import headrace.pb.Graph.OpDef.ArgDef;
import headrace.pb.Graph.OpDef.AttrDef;
import headrace.pb.OpTable.ExportedOps;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What an op or function takes and returns, and the name of its shape rule, or "" for none. */
record Signature(OpDef def, String shapeRule) {
  private static final int MAX_LIST_LENGTH = 1 << 20;
  private static final Map<String, Signature> OP_TABLE = loadOpTable();

  /** The type of one input or output tensor. */
  record Edge(String argument, DataType type, boolean isRef) {}

  /** Null if the op table lacks it. */
  static Signature ofOp(String name) {
    return OP_TABLE.get(name);
  }

  /** Adds defaults and checks every attr. Those that the signature does not know are kept. */
  void completeAttrs(NodeDef.Builder node) {
    for (AttrDef attr : def.getAttrList()) {
      if (!node.containsAttr(attr.getName())) {
        checkArgument(attr.hasDefaultValue(), "The attr '%s' is missing", attr.getName());
        node.putAttr(attr.getName(), attr.getDefaultValue());
      }
      AttrValues.check(attr, node.getAttrOrThrow(attr.getName()));
    }
  }

  /** One entry for each tensor, given complete attrs. */
  static List<Edge> expand(List<ArgDef> arguments, Map<String, AttrValue> attrs) {
    List<Edge> edges = new ArrayList<>();
    for (ArgDef argument : arguments) {
      for (DataType type : types(argument, attrs)) {
        edges.add(new Edge(argument.getName(), type, argument.getIsRef()));
      }
    }
    return edges;
  }

  static boolean isList(ArgDef argument) {
    return !argument.getNumberAttr().isEmpty() || !argument.getTypeListAttr().isEmpty();
  }

  private static List<DataType> types(ArgDef argument, Map<String, AttrValue> attrs) {
    if (!argument.getTypeListAttr().isEmpty()) {
      return AttrValues.types(attr(attrs, argument.getTypeListAttr()).getList());
    }
    int type = argument.getTypeAttr().isEmpty()
        ? argument.getTypeValue()
        : attr(attrs, argument.getTypeAttr()).getTypeValue();
    long count = isList(argument) ? attr(attrs, argument.getNumberAttr()).getI() : 1;
    checkArgument(0 <= count && count <= MAX_LIST_LENGTH, "'%s' cannot be %s tensors",
        argument.getName(), count);
    return Collections.nCopies((int) count, DataType.fromNumber(type));
  }

  private static AttrValue attr(Map<String, AttrValue> attrs, String name) {
    checkArgument(attrs.containsKey(name), "The attr '%s' is missing", name);
    return attrs.get(name);
  }

  private static Map<String, Signature> loadOpTable() {
    try (InputStream in = Signature.class.getResourceAsStream("ops.pb")) {
      ExportedOps table = ExportedOps.parseFrom(in);
      Map<String, Signature> signatures = new HashMap<>();
      for (OpDef op : table.getOpList()) {
        signatures.put(
            op.getName(), new Signature(op, table.getShapeRulesOrDefault(op.getName(), "")));
      }
      return signatures;
    } catch (IOException e) {
      throw new UncheckedIOException("The jar's op table is damaged", e);
    }
  }
}
