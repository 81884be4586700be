import headrace.Attrs;
import headrace.DataType;
import headrace.Graph;
import headrace.Operation;
import headrace.Ops;
import headrace.Output;
import headrace.Session;
import headrace.SessionCallable;
import headrace.Shape;
import headrace.Tensor;
import java.util.List;
import java.util.Locale;

/** Fits y = 3x + 2 by gradient descent, on the target given as an argument or on its own server. */
public final class FitLine {
  private FitLine() {}

  public static void main(String[] args) {
    try (Graph graph = new Graph();
        Session session = new Session(graph, args.length > 0 ? args[0] : "")) {
      Ops ops = new Ops(graph).withSubScope("line");
      Output x = ops.withName("x").placeholder(DataType.FLOAT, Shape.make(-1, 2));
      Output y = ops.withName("y").placeholder(DataType.FLOAT, Shape.make(-1, 1));
      Output weights = ops.withName("weights").variableV2(Shape.make(2, 1), DataType.FLOAT);
      Output error = ops.sub(ops.matMul(x, weights), y);
      Output gradient = ops.matMul(x, error, Attrs.transposeA(true));
      Operation train = ops.applyGradientDescent(weights, ops.constant(0.1f), gradient).op();

      session.runner().addTarget(ops.assign(weights, ops.constant(new float[2][1])).op()).run();
      Tensor inputs = Tensor.of(new float[][] {{-1, 1}, {0, 1}, {1, 1}, {2, 1}});
      Tensor labels = Tensor.of(new float[][] {{-1}, {2}, {5}, {8}});
      try (SessionCallable step = session.callable(List.of(x, y), List.of(), List.of(train))) {
        for (int i = 0; i < 100; i++) {
          step.run(inputs, labels);
        }
      }
      float[] fit = session.runner().fetch(weights).run().get(0).toFlatArray(float[].class);
      System.out.printf(Locale.ROOT, "y = %.2f x + %.2f%n", fit[0], fit[1]);
    }
  }
}
