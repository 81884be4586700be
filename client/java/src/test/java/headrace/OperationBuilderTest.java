package headrace;

import static headrace.DataType.FLOAT;
import static headrace.DataType.INT32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import com.google.protobuf.TextFormat;
import headrace.pb.Graph.AttrValue;
import headrace.pb.Graph.GraphDef;
import headrace.pb.Graph.NodeDef;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class OperationBuilderTest extends GraphFixture {
  private OperationBuilder one(String name) {
    return graph.opBuilder("Const", name).setAttr("dtype", INT32).setAttr("value", Tensor.of(1));
  }

  private void assertAttr(Operation op, String attr, String expected) throws IOException {
    NodeDef node = GraphDef.parseFrom(graph.toGraphDef()).getNode(graph.operations().indexOf(op));
    assertEquals(TextFormat.parse(expected, AttrValue.class), node.getAttrOrThrow(attr));
  }

  @Test
  void nodesOfAnotherGraphAreRefused() {
    Output own = ops.constant(3);
    Output foreign = new Ops(new Graph()).constant(3);
    assertEquals(List.of(own, own), ops.addN(List.of(own, own)).op().inputs());
    assertIllegal("another graph", () -> ops.addN(List.of(own, foreign)));
    assertIllegal("another graph", () -> graph.opBuilder("Neg", "n").addInput(foreign));
    assertIllegal("another graph", () -> one("c").addControlInput(foreign.op()));
  }

  @Test
  void aBuilderBuildsOnce() {
    OperationBuilder builder = one("c");
    Operation built = builder.build();
    assertSame(built, graph.operation("c"));
    assertFails(IllegalStateException.class, "built", () -> builder.setAttr("dtype", INT32));
    assertFails(IllegalStateException.class, "built", () -> builder.addControlInput(built));
    assertFails(IllegalStateException.class, "built", builder::build);
  }

  @Test
  void aClosedGraphCannotBeUsed() {
    OperationBuilder builder = one("c");
    graph.close();
    assertFails(IllegalStateException.class, "closed", builder::build);
    assertFails(IllegalStateException.class, "closed", () -> graph.opBuilder("NoOp", "n"));
    assertFails(IllegalStateException.class, "closed", () -> graph.operation("c"));
    assertFails(IllegalStateException.class, "closed", graph::toGraphDef);
  }

  @Test
  void singleAttrsReachTheGraphDef() throws IOException {
    Operation constant = one("c").build();
    assertAttr(constant, "dtype", "type: DT_INT32");
    assertAttr(constant, "value",
        "tensor {dtype: DT_INT32 tensor_shape {} tensor_content: '\\1\\0\\0\\0'}");
    Operation abort = graph.opBuilder("Abort", "abort")
                          .setAttr("error_msg", "why")
                          .setAttr("exit_without_error", true)
                          .build();
    assertAttr(abort, "error_msg", "s: 'why'");
    assertAttr(abort, "exit_without_error", "b: true");
    Operation random = graph.opBuilder("RandomUniform", "random")
                           .addInput(ops.constant(new int[] {2}))
                           .setAttr("seed", 1L << 40)
                           .setAttr("dtype", FLOAT)
                           .build();
    assertAttr(random, "seed", "i: 1099511627776");
    assertAttr(random, "seed2", "i: 0");
    assertAttr(random, "T", "type: DT_INT32");
    assertAttr(ops.leakyRelu(random.output(0), Attrs.alpha(0.5f)).op(), "alpha", "f: 0.5");
    assertAttr(graph.opBuilder("LeakyRelu", "whole")
                   .addInput(random.output(0))
                   .setAttr("alpha", 2)
                   .build(),
        "alpha", "f: 2");
    Operation other = one("other")
                          .setAttr("_bytes", new byte[] {0, -1})
                          .setAttr("_body", new FunctionRef("f"))
                          .build();
    assertAttr(other, "_bytes", "s: '\\0\\377'");
    assertAttr(other, "_body", "func {name: 'f'}");
  }

  @Test
  void listAttrsReachTheGraphDef() throws IOException {
    Output image = ops.constant(new float[1][4][4][1]);
    Operation pool = graph.opBuilder("MaxPool", "pool")
                         .addInput(image)
                         .setAttr("ksize", new long[] {1, 2, 3, 1})
                         .setAttr("strides", new int[] {1, 1, 2, 1})
                         .setAttr("padding", "SAME")
                         .setAttr("explicit_paddings", new long[0])
                         .build();
    assertAttr(pool, "ksize", "list {i: [1, 2, 3, 1]}");
    assertAttr(pool, "strides", "list {i: [1, 1, 2, 1]}");
    assertAttr(pool, "explicit_paddings", "list {}");
    assertAttr(ops.fractionalMaxPool(image, new float[] {1, 1.5f, 2, 1}), "pooling_ratio",
        "list {f: [1, 1.5, 2, 1]}");
    Operation op = one("c")
                       .setAttr("_s", new String[] {"a", ""})
                       .setAttr("_raw", new byte[][] {{0}})
                       .setAttr("_b", new boolean[] {true, false})
                       .setAttr("_type", new DataType[] {FLOAT, INT32})
                       .setAttr("_shape", new Shape[] {Shape.unknown(), Shape.make(-1)})
                       .setAttr("_tensor", new Tensor[] {Tensor.of("x")})
                       .setAttr("_func", new FunctionRef[] {new FunctionRef("f")})
                       .build();
    assertAttr(op, "_s", "list {s: ['a', '']}");
    assertAttr(op, "_raw", "list {s: '\\0'}");
    assertAttr(op, "_b", "list {b: [true, false]}");
    assertAttr(op, "_type", "list {type: [DT_FLOAT, DT_INT32]}");
    assertAttr(op, "_shape", "list {shape {unknown_rank: true} shape {dim {size: -1}}}");
    assertAttr(op, "_tensor", "list {tensor {dtype: DT_STRING tensor_shape {} string_val: 'x'}}");
    assertAttr(op, "_func", "list {func {name: 'f'}}");
  }

  @Test
  void aShapeAttrIsThePlaceholdersShape() {
    Output any = graph.opBuilder("Placeholder", "any")
                     .setAttr("dtype", FLOAT)
                     .setAttr("shape", Shape.unknown())
                     .build()
                     .output(0);
    assertEquals(-1, any.shape().numDimensions());
    assertEquals(FLOAT, any.dataType());
    Shape batch = floats("batch", -1, 28).shape();
    assertEquals(2, batch.numDimensions());
    assertEquals(-1, batch.size(0));
    assertEquals(28, batch.size(1));
  }

  @Test
  void badNamesAreRefused() {
    one("c").build();
    assertIllegal("already has an operation named 'c'", one("c")::build);
    assertIllegal("'a b'", () -> one("a b"));
    assertIllegal("no op or function named 'Cosnt'", () -> graph.opBuilder("Cosnt", "d"));
    assertIllegal("not a device", () -> one("d").setDevice("/job:ps/task:first"));
    assertIllegal("has 1 outputs", () -> graph.output("c:1"));
    assertIllegal("not a tensor name", () -> graph.output("c:x"));
  }

  @Test
  void badAttrsAreRefused() {
    Output x = floats("x", 1, 2, 2, 1);
    long[] ones = {1, 1, 1, 1};
    assertIllegal("no attr 'dytpe'", () -> one("c").setAttr("dytpe", FLOAT));
    assertIllegal("'dtype' must be type, not string", () -> one("c").setAttr("dtype", "float"));
    assertIllegal(
        "'value' is missing", graph.opBuilder("Const", "c").setAttr("dtype", FLOAT)::build);
    assertIllegal("but the dtype is FLOAT", one("c").setAttr("dtype", FLOAT)::build);
    assertIllegal("one of [SAME, VALID], not FULL", () -> ops.avgPool(x, ones, ones, "FULL"));
    assertIllegal("at least 4, not 1", () -> ops.avgPool(x, new long[] {1}, ones, "SAME"));
    assertNull(graph.operation("c"));
  }

  @Test
  void badInputsAreRefused() {
    Output x = floats("x", 2, 3);
    assertIllegal("'y' must be FLOAT", () -> ops.addV2(x, ops.constant(1)));
    assertIllegal("not STRING", () -> ops.neg(ops.constant("text")));
    assertIllegal("must be a ref", () -> ops.assign(x, x));
    assertIllegal("MatMul 'm': The inner sizes", () -> ops.withName("m").matMul(x, x));
    assertIllegal("[a, b], but has only 1", graph.opBuilder("MatMul", "m").addInput(x)::build);
    assertIllegal("takes only 1", () -> graph.opBuilder("Neg", "n").addInput(x).addInput(x));
    assertIllegal("needs addInputList", () -> graph.opBuilder("AddN", "n").addInput(x));
    assertIllegal("'data' must be 1 tensors, not 2",
        () -> ops.dynamicStitch(List.of(ops.constant(0)), List.of(x, x)));
  }

  @Test
  void opsAppliesScopesDevicesAndControlInputs() {
    Operation first = ops.noOp();
    Ops scoped =
        ops.withSubScope("a").withSubScope("b").withDevice("/job:ps").withControlInputs(first);
    assertEquals("NoOp_1", ops.noOp().name());
    assertEquals("a/b/NoOp", scoped.noOp().name());
    Operation named = scoped.withName("last").noOp();
    assertEquals("a/b/last", named.name());
    assertEquals("/job:ps", named.device());
    assertEquals(List.of(first), named.controlInputs());
  }

  @Test
  void outputsAreFoundByTheirNames() {
    Operation top = ops.topKV2(floats("x", 5), ops.constant(2));
    assertSame(top.output(1), top.output("indices"));
    assertEquals(INT32, top.output("indices").dataType());
    assertIllegal("only [values, indices]", () -> top.output("index"));
    List<Output> parts = ops.unpack(graph.output("x"), 5);
    assertEquals(parts, parts.get(0).op().outputList("output"));
  }
}
