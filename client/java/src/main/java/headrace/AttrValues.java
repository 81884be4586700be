package headrace;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import headrace.pb.Graph.AttrValue;
import headrace.pb.Graph.AttrValue.ListValue;
import headrace.pb.Graph.NameAttrList;
import headrace.pb.Graph.OpDef.AttrDef;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Map;

/** Encodes Java values as attrs, and checks attrs against their definitions. */
final class AttrValues {
  // From a field of AttrValue, or of its list, to the name that signatures give that kind.
  private static final Map<String, String> KINDS =
      Map.of("s", "string", "i", "int", "f", "float", "b", "bool");

  private AttrValues() {}

  /** Takes what the overloads of {@code setAttr} do. An array other than byte[] is a list. */
  static AttrValue encode(Object value) {
    if (!value.getClass().isArray() || value instanceof byte[]) {
      return encodeItem(value);
    }
    ListValue.Builder list = ListValue.newBuilder();
    for (int i = 0; i < Array.getLength(value); i++) {
      encodeItem(Array.get(value, i)).getAllFields().forEach((field, item) -> {
        list.addRepeatedField(ListValue.getDescriptor().findFieldByName(field.getName()), item);
      });
    }
    return AttrValue.newBuilder().setList(list).build();
  }

  static void check(AttrDef def, AttrValue value) {
    String kind = kindOf(value);
    boolean isEmptyList = kind.equals("list()") && def.getType().startsWith("list(");
    checkArgument(isEmptyList || kind.equals(def.getType()), "The attr '%s' must be %s, not %s",
        def.getName(), def.getType(), kind);
    if (def.getHasMinimum()) {
      long amount = value.hasList() ? length(value.getList()) : value.getI();
      checkArgument(amount >= def.getMinimum(), "The %s '%s' must be at least %s, not %s",
          value.hasList() ? "length of the attr" : "attr", def.getName(), def.getMinimum(), amount);
    }
    ListValue allowed = def.getAllowedValues().getList();
    if (allowed.getTypeCount() > 0) {
      checkAllowed(def, types(allowed),
          value.hasList() ? types(value.getList())
                          : List.of(DataType.fromNumber(value.getTypeValue())));
    } else if (allowed.getSCount() > 0) {
      checkAllowed(def, strings(allowed),
          value.hasList() ? strings(value.getList()) : List.of(value.getS().toStringUtf8()));
    }
  }

  static List<DataType> types(ListValue list) {
    return list.getTypeValueList().stream().map(DataType::fromNumber).toList();
  }

  static List<String> strings(ListValue list) {
    return list.getSList().stream().map(ByteString::toStringUtf8).toList();
  }

  private static AttrValue encodeItem(Object value) {
    AttrValue.Builder attr = AttrValue.newBuilder();
    if (value instanceof String text) {
      attr.setS(ByteString.copyFromUtf8(text));
    } else if (value instanceof byte[] bytes) {
      attr.setS(ByteString.copyFrom(bytes));
    } else if (value instanceof Float || value instanceof Double) {
      attr.setF(((Number) value).floatValue());
    } else if (value instanceof Number number) {
      attr.setI(number.longValue());
    } else if (value instanceof Boolean flag) {
      attr.setB(flag);
    } else if (value instanceof DataType type) {
      attr.setTypeValue(type.number());
    } else if (value instanceof Shape shape) {
      attr.setShape(shape.toProto());
    } else if (value instanceof Tensor tensor) {
      attr.setTensor(tensor.toProto());
    } else {
      attr.setFunc(NameAttrList.newBuilder().setName(((FunctionRef) value).name()));
    }
    return attr.build();
  }

  private static String kindOf(AttrValue value) {
    if (!value.hasList()) {
      int number = value.getValueCase().getNumber();
      return number == 0 ? "empty" : kindOf(AttrValue.getDescriptor().findFieldByNumber(number));
    }
    List<String> kinds =
        value.getList().getAllFields().keySet().stream().map(AttrValues::kindOf).toList();
    return "list(" + String.join(", ", kinds) + ")";
  }

  private static String kindOf(FieldDescriptor field) {
    return KINDS.getOrDefault(field.getName(), field.getName());
  }

  private static int length(ListValue list) {
    return list.getAllFields().keySet().stream().mapToInt(list::getRepeatedFieldCount).sum();
  }

  private static <T> void checkAllowed(AttrDef def, List<T> allowed, List<T> given) {
    for (T item : given) {
      checkArgument(allowed.contains(item), "The attr '%s' must be one of %s, not %s",
          def.getName(), allowed, item);
    }
  }
}
