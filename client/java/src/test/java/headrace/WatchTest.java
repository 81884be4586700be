package headrace;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import headrace.pb.Config.RunOptions;
import headrace.pb.Config.WatchOptions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("headrace-server")
class WatchTest extends GraphFixture {
  @Test
  void everyIterationOfAFrozenLoopIsSeen() throws IOException {
    for (int count : new int[] {1, 3}) {
      try (Graph loop = new Graph(); Session session = new Session(loop, property("target"))) {
        loop.importGraphDef(frozen("count_to_" + count));
        Watch watch = session.runner().fetch("while/Exit").watchAll().run().watched();
        for (int i = 0; i <= count + 1; i++) {
          Frame frame = Frame.OUTER.child("while/while_context", i);
          assertEquals(i <= count ? Tensor.of(i < count) : null, watch.get("while/Less", frame));
          assertEquals(i < count ? Tensor.of(i + 1f) : null, watch.get("while/add", frame));
        }
        assertEquals(count, watch.get("while/Exit").floatValue());
        assertFalse(watch.truncated());
      }
    }
  }

  @Test
  void anInnerLoopsFramesHaveParents() throws IOException {
    graph.importGraphDef(frozen("nested"));
    Watch watch = session().runner().fetch("outer/Exit").watch("outer/inner/next").run().watched();
    Frame first = Frame.OUTER.child("outer/while_context", 0);
    Frame second = Frame.OUTER.child("outer/while_context", 1);
    String inner = "outer/inner/while_context";
    assertEquals(Map.of(new Watch.Key("outer/inner/next", 0, first.child(inner, 0)), Tensor.of(1),
                     new Watch.Key("outer/inner/next", 0, second.child(inner, 0)), Tensor.of(1),
                     new Watch.Key("outer/inner/next", 0, second.child(inner, 1)), Tensor.of(2)),
        watch.values());
  }

  @Test
  void prunedNodesAndDeadOutputsAreAbsent() {
    Output x = ops.withName("x").constant(2f);
    Operation choice = ops.withName("choice").switchOp(x, ops.withName("flag").constant(true));
    ops.withName("unneeded").neg(x);
    Watch watch = session().runner().fetch(choice.output(1)).watchAll().run().watched();
    assertEquals(Set.of("x", "flag", "choice"),
        watch.values().keySet().stream().map(Watch.Key::node).collect(Collectors.toSet()));
    assertNull(watch.get("choice:0"));
    assertEquals(2, watch.get("choice:1").floatValue());
  }

  @Test
  void valuesComeFromEveryTask() {
    Output far = ops.withName("far").withDevice("/job:ps/task:0").neg(floats("x"));
    Output near = ops.withName("near").withDevice("/job:worker/task:0").square(far);
    Watch watch = session()
                      .runner()
                      .feed("x", Tensor.of(3f))
                      .fetch(near)
                      .watch(far.op())
                      .watch("near")
                      .run()
                      .watched();
    assertEquals(-3, watch.get("far").floatValue());
    assertEquals(9, watch.get("near").floatValue());
    assertEquals("/job:ps/replica:0/task:0/device:CPU:0", watch.device("far"));
  }

  @Test
  void theLimitTruncates() {
    Output large = ops.withName("large").neg(ops.constant(new float[1000]));
    Runner runner = session().runner().fetch(large);
    assertFails(IllegalStateException.class, "not asked", runner.run()::watched);
    Watch watch = runner.watch("large").watchLimit(100).run().watched();
    assertTrue(watch.truncated());
    assertNull(watch.get("large"));
  }

  @Test
  void aCallableCanWatch() {
    Output x = floats("x");
    Output y = ops.square(ops.withName("negated").neg(x));
    RunOptions options =
        RunOptions.newBuilder().setWatch(WatchOptions.newBuilder().addNodes("negated")).build();
    SessionCallable step = session().callable(List.of(x), List.of(y), List.of(), options);
    assertEquals(-4, step.run(Tensor.of(4f)).watched().get("negated").floatValue());
  }
}
