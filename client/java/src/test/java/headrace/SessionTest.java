package headrace;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import headrace.pb.Config.RunOptions;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("any-server")
class SessionTest extends GraphFixture {
  private static final Tensor A = Tensor.of(new float[][] {{1, 2}, {3, 4}});
  private static final Tensor B = Tensor.of(new float[][] {{0, 1}, {2, 0}});

  @Test
  void aRowIsBroadcast() {
    Output sum = ops.withName("sum").addV2(floats("matrix", 2, 2), floats("row", 1, 2));
    Result result = session()
                        .runner()
                        .feed("matrix", A)
                        .feed("row:0", Tensor.of(new float[][] {{10, 20}}))
                        .fetch("sum")
                        .run();
    assertEquals(Shape.make(2, 2), sum.shape());
    assertEquals(1, result.size());
    assertArrayEquals(
        new float[][] {{11, 22}, {13, 24}}, result.get("sum").toArray(float[][].class));
  }

  @Test
  void onlyWhatIsNeededRuns() {
    Output x = floats("x", 2, 2);
    Output y = floats("y", 2, 2);
    Output wanted = ops.addV2(ops.addV2(x, y), ops.matMul(x, y));
    ops.sub(x, floats("never_fed", 2, 2));
    Result result = session().runner().feed(x, A).feed(y, B).fetch(wanted).run();
    assertEquals(List.of(Tensor.of(new float[][] {{5, 4}, {13, 7}})), result);
  }

  @Test
  void mergeGivesOneOfItsLiveInputs() {
    Operation merge = ops.merge(List.of(floats("x", 2, 2), floats("y", 2, 2)));
    Result result = session()
                        .runner()
                        .feed("x", A)
                        .feed("y", B)
                        .fetch(ops.identity(merge.output(0)))
                        .fetch(merge.output("value_index"))
                        .run();
    assertEquals(List.of(A, B).get(result.get(1).intValue()), result.get(0));
  }

  @Test
  void switchChoosesABranch() {
    Output flag = ops.placeholder(DataType.BOOL);
    Operation choice = ops.switchOp(floats("x", 2), flag);
    Output low = ops.addV2(choice.output("output_false"), ops.constant(1f));
    Output high = ops.addV2(choice.output("output_true"), ops.constant(10f));
    Runner runner = session()
                        .runner()
                        .feed("x", Tensor.of(new float[] {0, 5}))
                        .fetch(ops.merge(List.of(low, high)).output(0));
    assertEquals(Tensor.of(new float[] {10, 15}), runner.feed(flag, Tensor.of(true)).run().get(0));
    assertEquals(Tensor.of(new float[] {1, 6}), runner.feed(flag, Tensor.of(false)).run().get(0));
  }

  @Test
  void everyNumericTypeReachesTheKernelsAndComesBack() {
    List<Tensor> values = List.of(Tensor.of(new float[] {1, 100}), Tensor.of(new double[] {1, 100}),
        Tensor.of(new byte[] {1, 100}), Tensor.of(new short[] {1, 100}),
        Tensor.of(new long[] {1, 100}), Tensor.of(new byte[] {1, 100}, DataType.UINT8),
        Tensor.of(new short[] {1, 100}, DataType.UINT16),
        Tensor.of(new int[] {1, 100}, DataType.UINT32),
        Tensor.of(new long[] {1, 100}, DataType.UINT64),
        Tensor.of(new float[] {1, 100}, DataType.HALF),
        Tensor.of(new float[] {1, 100}, DataType.BFLOAT16),
        Tensor.of(new float[][] {{1, 0}, {100, 0}}, DataType.COMPLEX64),
        Tensor.of(new double[][] {{1, 0}, {100, 0}}, DataType.COMPLEX128));
    Tensor ints = Tensor.of(new int[] {1, 100});
    for (Tensor value : values) {
      Output fed = ops.placeholder(value.dataType());
      Output made = ops.cast(ops.constant(ints), value.dataType());
      Result result = session()
                          .runner()
                          .feed(fed, value)
                          .fetch(ops.cast(fed, DataType.INT32))
                          .fetch(made)
                          .run();
      assertEquals(List.of(ints, value), result);
    }
  }

  @Test
  void stringsBooleansAndEmptyTensorsComeBack() {
    for (Tensor value :
        List.of(Tensor.of(new byte[][] {{0, -1, 0}, {}, new byte[300]}, DataType.STRING),
            Tensor.of(""), Tensor.of(new boolean[] {true, false}), Tensor.of(new String[0]),
            Tensor.of(DataType.INT32, Shape.make(0, 3), IntBuffer.allocate(0)))) {
      Output fed = ops.placeholder(value.dataType());
      assertEquals(
          value, session().runner().feed(fed, value).fetch(ops.identity(fed)).run().get(0));
      assertEquals(value, evaluate(ops.constant(value)));
    }
  }

  @Test
  void sixteenBitFloatsAreRoundedAsTheServerRoundsThem() {
    Random random = new Random(1);
    float[] values = new float[4000];
    for (int i = 0; i < values.length; i++) {
      // With so few digits, many lie halfway between two results.
      values[i] = Math.scalb((float) (random.nextInt(8192) - 4096), random.nextInt(48) - 40);
    }
    for (DataType type : List.of(DataType.HALF, DataType.BFLOAT16)) {
      Tensor narrow = Tensor.of(values, type);
      assertEquals(evaluate(ops.cast(ops.constant(values), type)), narrow);
      assertEquals(evaluate(ops.cast(ops.constant(narrow), DataType.FLOAT)),
          Tensor.of(narrow.toFlatArray(float[].class)));
      assertEquals(Float.NaN, Tensor.of(Float.NaN, type).floatValue());
    }
  }

  @Test
  void aTensorAboveTheUsualMessageLimitPasses() {
    byte[] bytes = new byte[6 << 20];
    new Random(2).nextBytes(bytes);
    Output fed = ops.placeholder(DataType.INT8);
    Result result = session().runner().feed(fed, Tensor.of(bytes)).fetch(ops.identity(fed)).run();
    assertEquals(ByteBuffer.wrap(bytes), result.get(0).asByteBuffer());
  }

  @Test
  void fetchesMayRepeatOrBeFed() {
    Output x = floats("x", 2, 2);
    Output copy = ops.identity(x);
    assertEquals(
        List.of(A, A, A), session().runner().feed(x, A).fetch(copy).fetch(x).fetch(copy).run());
    assertEquals(List.of(B), session().runner().feed(x, B).fetch(x).run());
  }

  @Test
  void threadsExtendAndRunOneSession() throws Exception {
    Output total = counter();
    evaluate(ops.assign(total, ops.constant(0)));
    List<Callable<Integer>> jobs =
        IntStream.range(0, 24)
            .<Callable<Integer>>mapToObj(i -> () -> {
              evaluate(ops.assignAdd(total, ops.constant(i), Attrs.useLocking(true)));
              return evaluate(ops.neg(ops.constant(i))).intValue();
            })
            .toList();
    ExecutorService pool = Executors.newFixedThreadPool(6);
    List<Future<Integer>> results = pool.invokeAll(jobs);
    pool.shutdown();
    for (int i = 0; i < results.size(); i++) {
      assertEquals(-i, results.get(i).get());
    }
    assertEquals(23 * 24 / 2, evaluate(total).intValue());
  }

  @Test
  void aCallableRunsUntilItIsClosed() {
    Output total = counter();
    evaluate(ops.assign(total, ops.constant(1)));
    Output amount = ops.placeholder(DataType.INT32, Shape.scalar());
    Output negated = ops.neg(amount);
    SessionCallable add = session().callable(
        List.of(amount), List.of(negated), List.of(ops.assignAdd(total, amount).op()));
    assertEquals(-2, add.run(Tensor.of(2)).get(negated).intValue());
    assertEquals(-4, add.run(Tensor.of(4)).get(0).intValue());
    assertEquals(7, evaluate(total).intValue());
    assertIllegal("takes 1 values, not 0", add::run);
    assertIllegal("cannot be fed", () -> add.run(Tensor.of(2f)));
    add.close();
    assertFails(IllegalStateException.class, "closed", () -> add.run(Tensor.of(2)));
  }

  @Test
  void aTraceNamesTheNodesThatRan() {
    Output y = ops.withName("y").neg(floats("x", 2, 2));
    RunOptions trace =
        RunOptions.newBuilder().setTraceLevel(RunOptions.TraceLevel.FULL_TRACE).build();
    Result result = session().runner().feed("x", A).fetch(y).options(trace).run();
    assertTrue(result.metadata()
            .getStepStats()
            .getDevStatsList()
            .stream()
            .flatMap(device -> device.getNodeStatsList().stream())
            .anyMatch(node -> node.getNodeName().equals("y")));
  }

  @Test
  void devicesAreListed() {
    assertTrue(session().devices().contains("/job:worker/replica:0/task:0/device:CPU:0"));
  }
}
