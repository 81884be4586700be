package headrace;

import static com.google.common.base.Preconditions.checkArgument;

import headrace.pb.Config.RunMetadata;
import headrace.pb.Config.RunOptions;
import headrace.pb.Master.RunStepRequest;
import headrace.pb.Master.RunStepResponse;
import headrace.pb.Tensor.NamedTensorProto;
import io.grpc.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Describes a step, for one thread, and runs it any number of times. A tensor's name is {@code
 * op:index}, or {@code op} for the first. An unknown name, a node of another graph, or a value of
 * the wrong type or shape is an {@link IllegalArgumentException} at once.
 */
public final class Runner {
  private final Session session;
  private final Graph graph;
  private final Map<Output, Tensor> feeds = new LinkedHashMap<>();
  private final List<Output> fetches = new ArrayList<>();
  private final Set<Operation> targets = new LinkedHashSet<>();
  private final RunOptions.Builder options = RunOptions.newBuilder();

  Runner(Session session) {
    this.session = session;
    graph = session.graph();
  }

  /** Uses a value in place of computing the tensor. It replaces any value fed there before. */
  public Runner feed(Output output, Tensor value) {
    graph.checkOwns(output.op());
    output.checkFeed(value);
    feeds.put(output, value);
    return this;
  }

  public Runner feed(String name, Tensor value) {
    return feed(graph.output(name), value);
  }

  /** Appends the tensor to the result. */
  public Runner fetch(Output output) {
    graph.checkOwns(output.op());
    fetches.add(output);
    return this;
  }

  public Runner fetch(String name) {
    return fetch(graph.output(name));
  }

  /** Runs the operation for its effect. */
  public Runner addTarget(Operation operation) {
    graph.checkOwns(operation);
    targets.add(operation);
    return this;
  }

  public Runner addTarget(String name) {
    return addTarget(graph.requireOperation(name));
  }

  /** Ends the step with DEADLINE_EXCEEDED if it takes longer. */
  public Runner timeout(Duration timeout) {
    checkArgument(timeout.toMillis() > 0, "The timeout %s is below a millisecond", timeout);
    options.setTimeoutInMs(timeout.toMillis());
    return this;
  }

  /** Adds options such as tracing, whose findings are in {@link Result#metadata}. */
  public Runner options(RunOptions more) {
    options.mergeFrom(more);
    return this;
  }

  /** Reports in {@link Result#watched} each value that the operation computes, if it runs. */
  public Runner watch(Operation operation) {
    graph.checkOwns(operation);
    options.getWatchBuilder().addNodes(operation.name());
    return this;
  }

  public Runner watch(String name) {
    return watch(graph.requireOperation(name));
  }

  /** Watches every operation that the step runs. */
  public Runner watchAll() {
    options.getWatchBuilder().setAllNodes(true);
    return this;
  }

  /** Limits the size of all watched values together, which is otherwise 64 MiB. */
  public Runner watchLimit(long bytes) {
    checkArgument(bytes > 0, "The limit must be positive, not %s", bytes);
    options.getWatchBuilder().setMaxBytes(bytes);
    return this;
  }

  /** Runs the step and waits for it. Interrupting the thread cancels it. */
  public Result run() {
    RunStepRequest request = request(session.synchronize());
    // TensorFlow's server refuses a step with nothing to do.
    if (request.getFetchCount() + request.getTargetCount() == 0 && !options.hasWatch()) {
      return new Result(fetches, fetches.stream().map(feeds::get).toList(),
          RunMetadata.getDefaultInstance(), false);
    }
    RunStepResponse reply =
        session.call(MasterClient.RUN_STEP, request, request.getOptions().getTimeoutInMs());
    if (reply.getStatusCode() != 0) {
      Status status = Status.fromCodeValue(reply.getStatusCode());
      throw HeadraceException.of(status.withDescription(reply.getStatusErrorMessage()), graph);
    }
    Map<String, Tensor> computed = new HashMap<>();
    for (NamedTensorProto named : reply.getTensorList()) {
      computed.put(named.getName(), Tensor.fromProto(named.getTensor()));
    }
    List<Tensor> values = new ArrayList<>(fetches.size());
    for (Output fetch : fetches) {
      values.add(feeds.getOrDefault(fetch, computed.get(fetch.name())));
    }
    return new Result(fetches, values, reply.getMetadata(), options.hasWatch());
  }

  private RunStepRequest request(String handle) {
    RunStepRequest.Builder request = RunStepRequest.newBuilder()
                                         .setSessionHandle(handle)
                                         .setOptions(session.withDefaults(options.build()))
                                         .setStoreErrorsInResponseBody(true);
    feeds.forEach((output, value) -> {
      request.addFeed(
          NamedTensorProto.newBuilder().setName(output.name()).setTensor(value.toProto()));
    });
    for (Output fetch : new LinkedHashSet<>(fetches)) {
      if (!feeds.containsKey(fetch)) {
        request.addFetch(fetch.name());
      }
    }
    targets.forEach(target -> request.addTarget(target.name()));
    return request.build();
  }
}
