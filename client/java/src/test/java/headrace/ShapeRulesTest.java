package headrace;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import headrace.pb.Graph.OpDef.AttrDef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ShapeRulesTest extends GraphFixture {
  private static final Gson GSON = new Gson();
  private static final Map<String, DataType> TYPES =
      Map.of("float32", DataType.FLOAT, "int32", DataType.INT32, "int64", DataType.INT64, "bool",
          DataType.BOOL, "resource", DataType.RESOURCE);

  @TestFactory
  Stream<DynamicTest> theSharedCasesHold() throws IOException {
    JsonElement cases = JsonParser.parseString(Files.readString(Path.of(property("cases"))));
    return items(cases).map(
        item -> dynamicTest(item.toString(), () -> check(item.getAsJsonObject())));
  }

  @Test
  void theResultOfShapeIsReadAsAShape() {
    Output x = floats("x", -1, 3);
    assertEquals(Shape.make(-1, 3), ops.fill(ops.shape(x), ops.constant(0)).shape());
  }

  @Test
  void aHandleKeepsItsVariablesShape() {
    Output handle = ops.identity(ops.varHandleOp(DataType.FLOAT, Shape.make(4)));
    Output branch = ops.switchOp(handle, ops.constant(true)).output(1);
    assertEquals(Shape.make(4), ops.readVariableOp(branch, DataType.FLOAT).shape());
  }

  private void check(JsonObject test) {
    String type = test.get("op").getAsString();
    OperationBuilder builder = ops.start(type);
    for (JsonElement input : test.getAsJsonArray("inputs")) {
      if (input.isJsonArray()) {
        builder.addInputList(items(input).map(this::input).toList());
      } else {
        builder.addInput(input(input));
      }
    }
    for (AttrDef attr : Signature.ofOp(type).def().getAttrList()) {
      if (test.has("attrs") && test.getAsJsonObject("attrs").has(attr.getName())) {
        builder.set(attr.getName(),
            attr(attr.getType(), test.getAsJsonObject("attrs").get(attr.getName())));
      }
    }
    if (test.has("error")) {
      assertIllegal(type + " '" + type, builder::build);
    } else {
      List<Shape> shapes = builder.build().outputs().stream().map(Output::shape).toList();
      assertEquals(items(test.get("outputs")).map(ShapeRulesTest::shape).toList(), shapes);
    }
  }

  private Output input(JsonElement json) {
    JsonObject spec = json.getAsJsonObject();
    DataType type = TYPES.get(spec.get("dtype").getAsString());
    if (spec.has("value")) {
      return ops.constant(tensor(spec));
    } else if (spec.has("ref")) {
      return ops.variableV2(shape(spec.get("ref")), type);
    } else if (spec.has("resource")) {
      return ops.varHandleOp(type, shape(spec.get("resource")));
    }
    return ops.placeholder(type, shape(spec.get("shape")));
  }

  private static Object attr(String kind, JsonElement json) {
    return switch (kind) {
      case "int" -> json.getAsLong();
      case "bool" -> json.getAsBoolean();
      case "string" -> json.getAsString();
      case "type" -> TYPES.get(json.getAsString());
      case "shape" -> shape(json);
      case "tensor" -> tensor(json.getAsJsonObject());
      default -> GSON.fromJson(json, long[].class);
    };
  }

  private static Tensor tensor(JsonObject spec) {
    Class<?> type = TYPES.get(spec.get("dtype").getAsString()).javaType();
    String text = spec.get("value").toString();
    for (int i = 0; text.charAt(i) == '['; i++) {
      type = type.arrayType();
    }
    return Tensor.of(GSON.fromJson(text, type));
  }

  private static Shape shape(JsonElement json) {
    return json.isJsonNull()
        ? Shape.unknown()
        : Shape.make(
              items(json).mapToLong(size -> size.isJsonNull() ? -1 : size.getAsLong()).toArray());
  }

  private static Stream<JsonElement> items(JsonElement array) {
    return array.getAsJsonArray().asList().stream();
  }
}
