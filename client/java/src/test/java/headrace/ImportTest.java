package headrace;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.protobuf.TextFormat;
import headrace.pb.Graph.GraphDef;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ImportTest extends GraphFixture {
  private static final String X = "node {name: 'x' op: 'Placeholder' attr {key: 'dtype' value "
      + "{type: DT_FLOAT}} attr {key: 'shape' value {shape {}}}}";

  private static String neg(String name, String input) {
    return "node {name: '" + name + "' op: 'Neg' input: '" + input
        + "' attr {key: 'T' value {type: DT_FLOAT}}}";
  }

  private void importText(String text) throws IOException {
    graph.importGraphDef(TextFormat.parse(text, GraphDef.class).toByteArray());
  }

  @Test
  void nodesMayComeInAnyOrder() throws IOException {
    importText(neg("z", "y:0") + neg("y", "x") + X + "versions {producer: 22}");
    assertEquals(List.of("x", "y", "z"), graph.operations().stream().map(Operation::name).toList());
    assertEquals(Shape.scalar(), graph.output("z").shape());
  }

  @Test
  void anOldScalarPlaceholderHasAnUnknownShape() throws IOException {
    importText(X + "versions {producer: 21}");
    assertEquals(Shape.unknown(), graph.output("x").shape());
  }

  @Test
  void aBadGraphDefAddsNothing() throws IOException {
    assertIllegal("not a GraphDef", () -> graph.importGraphDef(new byte[] {10, 99}));
    assertIllegal("'w' of 'y' is not in", () -> importText(X + neg("y", "w")));
    assertIllegal("has 1 outputs", () -> importText(X + neg("y", "x:1")));
    assertIllegal("cycle", () -> importText(X + neg("a", "b") + neg("b", "a")));
    assertIllegal("two nodes named 'x'", () -> importText(X + X));
    assertIllegal("named 'Nope'", () -> importText(X + "node {name: 'n' op: 'Nope'}"));
    assertIllegal("needs version 99999", () -> importText(X + "versions {min_consumer: 99999}"));
    assertEquals(List.of(), graph.operations());
    importText(X);
    assertIllegal("already has", () -> importText(X));
  }

  @Test
  void anExportedGraphImportsUnchanged() {
    ops.withControlInputs(ops.noOp()).withDevice("/cpu:0").relu(floats("x", -1, 2));
    Graph copy = new Graph();
    copy.importGraphDef(graph.toGraphDef());
    assertArrayEquals(graph.toGraphDef(), copy.toGraphDef());
  }

  @Test
  void theSummaryListsEveryOperation() {
    Output x = floats("x", -1, 2);
    ops.withName("sum").withDevice("/job:ps").withControlInputs(ops.noOp()).addV2(x, x);
    assertEquals(List.of("Name  Op           Outputs       Device   Inputs",
                     "x     Placeholder  FLOAT [?, 2]", "NoOp  NoOp",
                     "sum   AddV2        FLOAT [?, 2]  /job:ps  x, x, ^NoOp", "Operations: 3"),
        graph.summary().lines().toList());
  }

  @Test
  @Tag("any-server")
  void frozenLoopsRunSideBySideUnderPrefixes() throws IOException {
    for (int count : new int[] {1, 3}) {
      String prefix = "to" + count;
      graph.importGraphDef(frozen("count_to_" + count), prefix);
      Result result =
          session().runner().fetch(prefix + "/while/Exit").fetch(prefix + "/while/Exit_1").run();
      assertEquals(List.of(Tensor.of((float) count), Tensor.of((float) count)), result);
    }
    assertEquals("NextIteration", graph.operation("to3/while/Merge").inputs().get(1).op().type());
    assertEquals(2, graph.summary().lines().filter(line -> line.contains(" LoopCond ")).count());
    assertEquals(4,
        evaluate(ops.addV2(graph.output("to1/while/Exit"), graph.output("to3/while/Exit")))
            .floatValue());
  }

  @Test
  @Tag("any-server")
  void importedFunctionsCanBeCalled() throws IOException {
    Output five = ops.withName("five").constant(5f);
    assertEquals(5, evaluate(five).floatValue());
    graph.importGraphDef(frozen("functions"));
    graph.importGraphDef(frozen("functions"), "again");
    DataType[] results = {DataType.FLOAT};
    assertEquals(15,
        evaluate(ops.partitionedCall(List.of(five), results, new FunctionRef("Triple")).get(0))
            .floatValue());
    assertEquals(15,
        evaluate(graph.opBuilder("Triple", "direct").addInput(five).build().output(0))
            .floatValue());
    assertEquals(6, evaluate(graph.output("again/six")).floatValue());
  }
}
