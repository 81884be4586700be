package headrace;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import headrace.pb.Config.ConfigProto;
import io.grpc.Status;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("any-server")
class FailureTest extends GraphFixture {
  private Runner enqueueInto(Shape... shapes) {
    Output queue = graph.opBuilder("FIFOQueue", "queue" + graph.operations().size())
                       .setAttr("component_types", new DataType[] {DataType.INT32, DataType.INT32})
                       .setAttr("shapes", shapes)
                       .build()
                       .output(0);
    Operation enqueue =
        ops.queueEnqueue(queue, List.of(ops.constant(new int[3]), ops.constant(new int[1][2])));
    return session().runner().fetch(ops.withControlInputs(enqueue).queueSize(queue));
  }

  @Test
  void aControlInputRunsAndIsBlamed() {
    Output flag = ops.placeholder(DataType.BOOL);
    Operation check = graph.opBuilder("Assert", "check").addInput(flag).addInputList(flag).build();
    Operation after = graph.opBuilder("NoOp", "after").addControlInput(check).build();
    Runner runner = session().runner().addTarget(after);
    assertEquals(List.of(), runner.feed(flag, Tensor.of(true)).run());
    var error =
        assertThrows(IllegalArgumentException.class, runner.feed(flag, Tensor.of(false))::run);
    Failure failure = assertInstanceOf(InvalidArgumentException.class, error);
    assertEquals(Status.Code.INVALID_ARGUMENT, failure.code());
    assertEquals(Optional.of(check), failure.operation());
  }

  @Test
  void aQueueEnforcesItsListOfShapes() {
    assertEquals(1, enqueueInto(Shape.make(3), Shape.make(1, 2)).run().get(0).intValue());
    assertThrows(
        InvalidArgumentException.class, enqueueInto(Shape.make(3), Shape.make(1, 2, 1))::run);
  }

  @Test
  void codesHaveTheirOwnExceptions() {
    Output read = ops.neg(counter());
    var error = assertThrows(HeadraceException.FailedPrecondition.class, () -> evaluate(read));
    assertEquals(Status.Code.FAILED_PRECONDITION, error.code());
    assertEquals(Optional.of(read.op()), error.operation());

    Operation dequeue = dequeueFromEmptyQueue();
    session().runner().addTarget(ops.queueCloseV2(dequeue.inputs().get(0))).run();
    SessionCallable take = session().callable(List.of(), dequeue.outputs(), List.of());
    assertEquals(Optional.of(dequeue),
        assertThrows(HeadraceException.OutOfRange.class, take::run).operation());
  }

  @Test
  void mistakesAreFoundBeforeTheStep() {
    Output x = floats("x", -1, 2);
    Output foreign = new Ops(new Graph()).constant(1);
    Runner runner = session().runner();
    assertIllegal("no operation named 'y'", () -> runner.fetch("y"));
    assertIllegal("no operation named 'y'", () -> runner.addTarget("y"));
    assertIllegal("x:0 (FLOAT [?, 2])", () -> runner.feed(x, Tensor.of(new float[1][3])));
    assertIllegal("cannot be fed", () -> runner.feed(x, Tensor.of(new int[1][2])));
    assertIllegal("another graph", () -> runner.fetch(foreign));
    assertIllegal(
        "another graph", () -> session().callable(List.of(), List.of(foreign), List.of()));
    assertIllegal("grpc://HOST:PORT", () -> new Session(graph, "somewhere"));
  }

  @Test
  void stepsTimeOut() {
    Operation wait = dequeueFromEmptyQueue();
    assertThrows(HeadraceException.DeadlineExceeded.class,
        session().runner().addTarget(wait).timeout(Duration.ofMillis(20))::run);
    ConfigProto config = ConfigProto.newBuilder().setOperationTimeoutInMs(20).build();
    try (Session impatient = new Session(graph, property("target"), config)) {
      assertThrows(
          HeadraceException.DeadlineExceeded.class, impatient.runner().addTarget(wait)::run);
      assertThrows(HeadraceException.DeadlineExceeded.class,
          impatient.callable(List.of(), List.of(), List.of(wait))::run);
    }
  }

  @Test
  void anInterruptCancelsTheStepAndSparesTheSession() {
    Runner runner = session().runner().addTarget(dequeueFromEmptyQueue());
    Thread.currentThread().interrupt();
    assertThrows(HeadraceException.Cancelled.class, runner::run);
    assertTrue(Thread.interrupted());
    assertEquals(1, evaluate(ops.constant(1)).intValue());
  }

  @Test
  void closingCancelsAStepAndForbidsMore() {
    Operation started = dequeueFromEmptyQueue();
    Operation signal = ops.queueEnqueueV2(started.inputs().get(0), List.of(ops.constant(1)));
    Runner blocked = session().runner().addTarget(signal).addTarget(dequeueFromEmptyQueue());
    CompletableFuture<Result> step = CompletableFuture.supplyAsync(blocked::run);
    evaluate(started.output(0));
    session().close();
    assertInstanceOf(HeadraceException.Cancelled.class,
        assertThrows(CompletionException.class, step::join).getCause());
    assertFails(IllegalStateException.class, "session is closed", blocked::run);
    assertFails(IllegalStateException.class, "session is closed", session()::runner);
  }

  @Test
  @Tag("tensorflow-server")
  void watchingNeedsHeadrace() {
    Runner runner = session().runner().fetch(ops.constant(1)).watchAll();
    assertFails(HeadraceException.Unimplemented.class, "cannot watch", runner::run);
  }
}
