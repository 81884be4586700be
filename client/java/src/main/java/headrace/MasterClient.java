package headrace;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Empty;
import com.google.protobuf.Message;
import com.google.protobuf.UnsafeByteOperations;
import headrace.pb.Master;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.KnownLength;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.stub.ClientCalls;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;

/** The channel to a server's tensorflow.MasterService, made by the first call. Thread-safe. */
final class MasterClient implements AutoCloseable {
  static final MethodDescriptor<Master.CreateSessionRequest, Master.CreateSessionResponse>
      CREATE_SESSION = method(Master.CreateSessionRequest.getDefaultInstance(),
          Master.CreateSessionResponse.getDefaultInstance());
  static final MethodDescriptor<Master.ExtendSessionRequest, Master.ExtendSessionResponse>
      EXTEND_SESSION = method(Master.ExtendSessionRequest.getDefaultInstance(),
          Master.ExtendSessionResponse.getDefaultInstance());
  static final MethodDescriptor<Master.CloseSessionRequest, Master.CloseSessionResponse>
      CLOSE_SESSION = method(Master.CloseSessionRequest.getDefaultInstance(),
          Master.CloseSessionResponse.getDefaultInstance());
  static final MethodDescriptor<Master.RunStepRequest, Master.RunStepResponse> RUN_STEP = method(
      Master.RunStepRequest.getDefaultInstance(), Master.RunStepResponse.getDefaultInstance());
  static final MethodDescriptor<Master.ListDevicesRequest, Master.ListDevicesResponse>
      LIST_DEVICES = method(Master.ListDevicesRequest.getDefaultInstance(),
          Master.ListDevicesResponse.getDefaultInstance());
  static final MethodDescriptor<Master.MakeCallableRequest, Master.MakeCallableResponse>
      MAKE_CALLABLE = method(Master.MakeCallableRequest.getDefaultInstance(),
          Master.MakeCallableResponse.getDefaultInstance());
  static final MethodDescriptor<Master.RunCallableRequest, Master.RunCallableResponse>
      RUN_CALLABLE = method(Master.RunCallableRequest.getDefaultInstance(),
          Master.RunCallableResponse.getDefaultInstance());
  static final MethodDescriptor<Master.ReleaseCallableRequest, Master.ReleaseCallableResponse>
      RELEASE_CALLABLE = method(Master.ReleaseCallableRequest.getDefaultInstance(),
          Master.ReleaseCallableResponse.getDefaultInstance());

  // Ends no session on Headrace, and other servers do not have it.
  private static final MethodDescriptor<Empty, Empty> GREETING =
      method(Empty.getDefaultInstance(), Empty.getDefaultInstance())
          .toBuilder()
          .setFullMethodName("headrace.pb.PeerService/EndSession")
          .build();
  private static final int GREETING_TIMEOUT_SECONDS = 15;
  private static final int PING_INTERVAL_SECONDS = 10; // The least that gRPC allows.
  private static final Duration PING_TIMEOUT = Duration.ofSeconds(20);
  // Lets a large tensor stream without waiting for acknowledgements.
  private static final int FLOW_CONTROL_WINDOW = 64 << 20;
  // An error's message travels as metadata, and can be long.
  private static final int MAX_METADATA = 1 << 20;

  private final Endpoint endpoint;
  private final Duration pingTimeout;
  private final Object greeting = new Object();
  private volatile Channel greeted; // Null until the server has answered.
  // These are guarded by this object's lock.
  private ManagedChannel newest;
  private boolean pinging;
  private boolean closed;

  MasterClient(Endpoint endpoint) {
    this(endpoint, PING_TIMEOUT);
  }

  MasterClient(Endpoint endpoint, Duration pingTimeout) {
    this.endpoint = endpoint;
    this.pingTimeout = pingTimeout;
  }

  String target() {
    return endpoint.target();
  }

  /** Whether a server that falls silent during a call is noticed. */
  synchronized boolean isPinging() {
    return pinging;
  }

  /** An interrupt cancels the call. Throws StatusRuntimeException. */
  <Q, R> R call(MethodDescriptor<Q, R> method, Q request, CallOptions options) {
    Channel channel = channel();
    try {
      return ClientCalls.blockingUnaryCall(channel, method, options, request);
    } catch (StatusRuntimeException e) {
      throw explain(e.getStatus());
    }
  }

  /** For calls whose outcome the client must learn. Throws StatusRuntimeException. */
  <Q, R> R callUninterruptibly(MethodDescriptor<Q, R> method, Q request, CallOptions options) {
    try {
      return Uninterruptibles.getUninterruptibly(
          ClientCalls.futureUnaryCall(channel().newCall(method, options), request));
    } catch (ExecutionException e) {
      throw explain(Status.fromThrowable(e.getCause()));
    }
  }

  /** Cancels the calls in flight. */
  @Override
  public synchronized void close() {
    closed = true;
    if (newest != null) {
      newest.shutdownNow();
    }
  }

  private Channel channel() {
    if (greeted == null) {
      synchronized (greeting) {
        if (greeted == null) {
          greeted = greet();
        }
      }
    }
    return greeted;
  }

  /** Makes a new connection and learns whose server it is. */
  private Channel greet() {
    Channel channel = open(true);
    CallOptions options =
        CallOptions.DEFAULT.withDeadlineAfter(GREETING_TIMEOUT_SECONDS, TimeUnit.SECONDS);
    try {
      Uninterruptibles.getUninterruptibly(ClientCalls.futureUnaryCall(
          channel.newCall(GREETING, options), Empty.getDefaultInstance()));
      return channel;
    } catch (ExecutionException e) {
      Status status = Status.fromThrowable(e.getCause());
      if (status.getCode() == Status.Code.UNIMPLEMENTED) {
        return open(false); // TensorFlow's server hangs up on a client that pings.
      }
      throw explain(switch (status.getCode()) {
        case DEADLINE_EXCEEDED -> silence();
        case UNAVAILABLE, UNKNOWN, INTERNAL -> refusal(status);
        default -> status;
      });
    }
  }

  /** The one place where a gRPC channel is made. */
  private synchronized Channel open(boolean pings) {
    if (closed) {
      throw explain(Status.UNAVAILABLE);
    }
    if (newest != null) {
      newest.shutdownNow();
    }
    NettyChannelBuilder builder = endpoint.channelBuilder()
                                      .proxyDetector(server -> null)
                                      .maxInboundMessageSize(Integer.MAX_VALUE)
                                      .maxInboundMetadataSize(MAX_METADATA)
                                      .flowControlWindow(FLOW_CONTROL_WINDOW)
                                      .disableRetry()
                                      .directExecutor();
    if (pings) {
      builder.keepAliveTime(PING_INTERVAL_SECONDS, TimeUnit.SECONDS)
          .keepAliveTimeout(pingTimeout.toMillis(), TimeUnit.MILLISECONDS);
    }
    newest = builder.build();
    pinging = pings;
    return newest;
  }

  private static Status silence() {
    return Status.UNAVAILABLE.withDescription(
        "The server does not answer: it is frozen or cut off");
  }

  /** A server that listens and yet takes no call does not say why. */
  private Status refusal(Status status) {
    Throwable cause = status.getCause();
    boolean absent = cause != null
        && Throwables.getCausalChain(cause).stream().anyMatch(link
            -> link instanceof ConnectException || link instanceof NoRouteToHostException
                || link instanceof UnknownHostException);
    return Status.UNAVAILABLE.withCause(cause).withDescription(
        absent ? "Cannot reach the server" : "Cannot connect. " + endpoint.advice());
  }

  private synchronized StatusRuntimeException explain(Status status) {
    Status.Code code = status.getCode();
    if (code == Status.Code.UNAVAILABLE && closed) {
      return Status.CANCELLED.withDescription("The session was closed").asRuntimeException();
    }
    // Only the client's own transport gives a cause.
    Throwable cause = status.getCause();
    boolean broken = code == Status.Code.UNKNOWN && cause instanceof IOException;
    if (!broken && code != Status.Code.UNAVAILABLE && code != Status.Code.UNAUTHENTICATED) {
      return status.asRuntimeException();
    }
    String message = Objects.requireNonNullElse(status.getDescription(), "The connection broke");
    if (message.startsWith("Keepalive failed")) {
      message = silence().getDescription();
    }
    if (cause != null) {
      message += ": " + Objects.requireNonNullElse(cause.getMessage(), cause);
    }
    return (broken ? Status.UNAVAILABLE.withCause(cause) : status)
        .withDescription(message + " (in a call to " + target() + ")")
        .asRuntimeException();
  }

  private static <Q extends Message, R extends Message> MethodDescriptor<Q, R> method(
      Q request, R response) {
    String name = request.getClass().getSimpleName().replace("Request", "");
    return MethodDescriptor
        .newBuilder(ProtoUtils.marshaller(request), new SharingMarshaller<>(response))
        .setType(MethodDescriptor.MethodType.UNARY)
        .setFullMethodName("tensorflow.MasterService/" + name)
        .build();
  }

  /** Parses a reply so that its tensors share the one array into which it was read. */
  private record SharingMarshaller<M extends Message>(M prototype)
      implements MethodDescriptor.Marshaller<M> {
    @Override
    public InputStream stream(M message) {
      return ProtoUtils.marshaller(prototype).stream(message);
    }

    @Override
    @SuppressWarnings("unchecked") // A message's parser makes messages of its class.
    public M parse(InputStream stream) {
      try {
        CodedInputStream in = UnsafeByteOperations.unsafeWrap(read(stream)).newCodedInput();
        in.enableAliasing(true);
        return (M) prototype.getParserForType().parseFrom(in);
      } catch (IOException e) {
        throw Status.INTERNAL.withDescription("The reply is malformed")
            .withCause(e)
            .asRuntimeException();
      }
    }

    private static byte[] read(InputStream stream) throws IOException {
      if (!(stream instanceof KnownLength)) {
        return stream.readAllBytes();
      }
      byte[] bytes = new byte[stream.available()];
      stream.readNBytes(bytes, 0, bytes.length);
      return bytes;
    }
  }
}
