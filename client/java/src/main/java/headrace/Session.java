package headrace;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.math.LongMath;
import headrace.pb.Config.CallableOptions;
import headrace.pb.Config.ConfigProto;
import headrace.pb.Config.DeviceAttributes;
import headrace.pb.Config.RunOptions;
import headrace.pb.Master.CloseSessionRequest;
import headrace.pb.Master.CreateSessionRequest;
import headrace.pb.Master.CreateSessionResponse;
import headrace.pb.Master.ExtendSessionRequest;
import headrace.pb.Master.ListDevicesRequest;
import headrace.pb.Master.ListDevicesResponse;
import headrace.pb.Master.MakeCallableRequest;
import io.grpc.CallOptions;
import io.grpc.MethodDescriptor;
import io.grpc.StatusRuntimeException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/**
 * Runs a graph on a server. Thread-safe. It connects on first use, and before each step sends
 * whatever the graph has gained. Errors from the server are a {@link Failure}, and use after {@link
 * #close} is an {@link IllegalStateException}.
 */
public final class Session implements AutoCloseable {
  private static final int RELEASE_TIMEOUT_SECONDS = 10;
  // Only the call's deadline ends a step on TensorFlow's server. Headrace ends it unprompted, and
  // has this long to say so.
  private static final int DEADLINE_GRACE_MILLIS = 250;

  private final Graph graph;
  private final ConfigProto config;
  private final PrivateServer server; // Null if there is a target.
  private final MasterClient master;
  private final AtomicBoolean closed = new AtomicBoolean();

  // These are written under the lock. The first two are null until the server has the session.
  private final Object extending = new Object();
  private volatile String handle;
  private volatile Graph.Revision sent;
  private long version;

  /**
   * Starts a server of its own, which ends with the session. The binary is the one named by the
   * environment variable HEADRACE_BINARY, or else {@code headrace} on PATH.
   */
  public Session(Graph graph) {
    this(graph, "");
  }

  /**
   * The target is {@code grpc://HOST:PORT}, {@code grpcs://HOST:PORT} for TLS, or empty for a
   * server of the session's own.
   */
  public Session(Graph graph, String target) {
    this(graph, target, ConfigProto.getDefaultInstance());
  }

  public Session(Graph graph, String target, ConfigProto config) {
    this(graph, target, config, Credentials.DEFAULT);
  }

  public Session(Graph graph, String target, Credentials credentials) {
    this(graph, target, ConfigProto.getDefaultInstance(), credentials);
  }

  public Session(Graph graph, String target, ConfigProto config, Credentials credentials) {
    graph.checkOpen();
    this.graph = graph;
    this.config = Objects.requireNonNull(config);
    server = target.isEmpty() ? new PrivateServer(config) : null;
    try {
      master = new MasterClient(
          new Endpoint(server == null ? target : server.target(), credentials, System.getenv()));
    } catch (RuntimeException e) {
      if (server != null) {
        server.close();
      }
      throw e;
    }
  }

  public Graph graph() {
    return graph;
  }

  /** Starts to describe a step. */
  public Runner runner() {
    checkOpen();
    return new Runner(this);
  }

  /** Prepares a step once, so that each run sends only the values to feed. */
  public SessionCallable callable(
      List<Output> feeds, List<Output> fetches, List<Operation> targets) {
    return callable(feeds, fetches, targets, RunOptions.getDefaultInstance());
  }

  public SessionCallable callable(
      List<Output> feeds, List<Output> fetches, List<Operation> targets, RunOptions options) {
    Stream.concat(feeds.stream(), fetches.stream()).map(Output::op).forEach(graph::checkOwns);
    targets.forEach(graph::checkOwns);
    CallableOptions.Builder step =
        CallableOptions.newBuilder().setRunOptions(withDefaults(options));
    feeds.forEach(feed -> step.addFeed(feed.name()));
    fetches.forEach(fetch -> step.addFetch(fetch.name()));
    targets.forEach(target -> step.addTarget(target.name()));
    var request = MakeCallableRequest.newBuilder().setSessionHandle(synchronize()).setOptions(step);
    long id = change(MasterClient.MAKE_CALLABLE, request.build()).getHandle();
    return new SessionCallable(
        this, id, List.copyOf(feeds), List.copyOf(fetches), step.getRunOptions());
  }

  /** The full name of every device in the cluster, the master's own first. */
  public List<String> devices() {
    ListDevicesResponse reply = call(MasterClient.LIST_DEVICES,
        ListDevicesRequest.newBuilder().setSessionHandle(synchronize()).build(),
        config.getOperationTimeoutInMs());
    return Stream.concat(reply.getLocalDeviceList().stream(), reply.getRemoteDeviceList().stream())
        .map(DeviceAttributes::getName)
        .toList();
  }

  /** Cancels running steps and frees the server's side. Never fails, even if the server is gone. */
  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    if (handle != null) {
      release(MasterClient.CLOSE_SESSION,
          CloseSessionRequest.newBuilder().setSessionHandle(handle).build());
    }
    master.close();
    if (server != null) {
      server.close();
    }
  }

  /** Brings the server's graph up to date, and returns the session's handle. */
  String synchronize() {
    checkOpen();
    if (graph.revision() != sent) {
      synchronized (extending) {
        if (graph.revision() != sent) {
          send(graph.since(sent == null ? Graph.Revision.EMPTY : sent));
        }
      }
    }
    return handle;
  }

  /** Null until the server has the session. */
  String handle() {
    return handle;
  }

  void checkOpen() {
    checkState(!closed.get(), "The session is closed");
    graph.checkOpen();
  }

  /** Gives a step the session's timeout, unless it has its own. */
  RunOptions withDefaults(RunOptions options) {
    long timeout = config.getOperationTimeoutInMs();
    return timeout == 0 || options.getTimeoutInMs() != 0
        ? options
        : options.toBuilder().setTimeoutInMs(timeout).build();
  }

  /** A timeout of 0 is none. */
  <Q, R> R call(MethodDescriptor<Q, R> method, Q request, long timeoutMillis) {
    CallOptions options = CallOptions.DEFAULT;
    if (timeoutMillis > 0) {
      options = options.withDeadlineAfter(
          LongMath.saturatedAdd(timeoutMillis, DEADLINE_GRACE_MILLIS), TimeUnit.MILLISECONDS);
    }
    try {
      return master.call(method, request, options);
    } catch (StatusRuntimeException e) {
      throw HeadraceException.of(e.getStatus(), graph);
    }
  }

  /** Frees something on the server, if it still can be. */
  <Q> void release(MethodDescriptor<Q, ?> method, Q request) {
    try {
      master.callUninterruptibly(method, request,
          CallOptions.DEFAULT.withDeadlineAfter(RELEASE_TIMEOUT_SECONDS, TimeUnit.SECONDS));
    } catch (StatusRuntimeException e) {
      // The server has lost it already, or is out of reach. The caller could do nothing more.
    }
  }

  private void send(Graph.Extension extension) {
    if (handle == null) {
      CreateSessionResponse reply = change(MasterClient.CREATE_SESSION,
          CreateSessionRequest.newBuilder()
              .setGraphDef(extension.def())
              .setConfig(config)
              .setTarget(master.target())
              .build());
      handle = reply.getSessionHandle();
      version = reply.getGraphVersion();
    } else {
      ExtendSessionRequest request = ExtendSessionRequest.newBuilder()
                                         .setSessionHandle(handle)
                                         .setGraphDef(extension.def())
                                         .setCurrentGraphVersion(version)
                                         .build();
      version = change(MasterClient.EXTEND_SESSION, request).getNewGraphVersion();
    }
    sent = extension.revision();
  }

  /** Ignores interrupts, which would leave the client unsure of what the server has. */
  private <Q, R> R change(MethodDescriptor<Q, R> method, Q request) {
    try {
      return master.callUninterruptibly(method, request, CallOptions.DEFAULT);
    } catch (StatusRuntimeException e) {
      throw HeadraceException.of(e.getStatus(), graph);
    }
  }
}
