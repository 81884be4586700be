package headrace;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import headrace.pb.Config.RunOptions;
import headrace.pb.Master.ReleaseCallableRequest;
import headrace.pb.Master.RunCallableRequest;
import headrace.pb.Master.RunCallableResponse;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** A step that the server has prepared. Thread-safe. It ends with its session at the latest. */
public final class SessionCallable implements AutoCloseable {
  private final Session session;
  private final long handle;
  private final List<Output> feeds;
  private final List<Output> fetches;
  private final RunOptions options;
  private final AtomicBoolean closed = new AtomicBoolean();

  SessionCallable(
      Session session, long handle, List<Output> feeds, List<Output> fetches, RunOptions options) {
    this.session = session;
    this.handle = handle;
    this.feeds = feeds;
    this.fetches = fetches;
    this.options = options;
  }

  /** Runs the step with one value for each feed, in order. Interrupting the thread cancels it. */
  public Result run(Tensor... values) {
    session.checkOpen();
    checkState(!closed.get(), "The callable is closed");
    checkArgument(values.length == feeds.size(), "The callable takes %s values, not %s",
        feeds.size(), values.length);
    var request =
        RunCallableRequest.newBuilder().setSessionHandle(session.handle()).setHandle(handle);
    for (int i = 0; i < values.length; i++) {
      feeds.get(i).checkFeed(values[i]);
      request.addFeed(values[i].toProto());
    }
    RunCallableResponse reply =
        session.call(MasterClient.RUN_CALLABLE, request.build(), options.getTimeoutInMs());
    List<Tensor> results = reply.getFetchList().stream().map(Tensor::fromProto).toList();
    return new Result(fetches, results, reply.getMetadata(), options.hasWatch());
  }

  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      session.release(MasterClient.RELEASE_CALLABLE,
          ReleaseCallableRequest.newBuilder()
              .setSessionHandle(session.handle())
              .setHandle(handle)
              .build());
    }
  }
}
