package headrace;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Message;
import com.google.protobuf.UnsafeByteOperations;
import headrace.pb.Master;
import io.grpc.CallOptions;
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
import java.util.concurrent.ExecutionException;

/** The channel to a server's tensorflow.MasterService. Thread-safe. */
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

  private static final String SCHEME = "grpc://";
  // Lets a large tensor stream without waiting for acknowledgements.
  private static final int FLOW_CONTROL_WINDOW = 64 << 20;
  // An error's message travels as metadata, and can be long.
  private static final int MAX_METADATA = 1 << 20;

  private final String target;
  private final ManagedChannel channel;

  MasterClient(String target) {
    checkArgument(target.startsWith(SCHEME), "The target '%s' is not grpc://HOST:PORT", target);
    HostAndPort address = HostAndPort.fromString(target.substring(SCHEME.length()));
    checkArgument(address.hasPort(), "The target '%s' has no port", target);
    this.target = target;
    channel = NettyChannelBuilder.forAddress(address.getHost(), address.getPort())
                  .usePlaintext()
                  .proxyDetector(server -> null)
                  .maxInboundMessageSize(Integer.MAX_VALUE)
                  .maxInboundMetadataSize(MAX_METADATA)
                  .flowControlWindow(FLOW_CONTROL_WINDOW)
                  .disableRetry()
                  .directExecutor()
                  .build();
  }

  String target() {
    return target;
  }

  /** An interrupt cancels the call. Throws StatusRuntimeException. */
  <Q, R> R call(MethodDescriptor<Q, R> method, Q request, CallOptions options) {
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
          ClientCalls.futureUnaryCall(channel.newCall(method, options), request));
    } catch (ExecutionException e) {
      throw explain(Status.fromThrowable(e.getCause()));
    }
  }

  /** Cancels the calls in flight. */
  @Override
  public void close() {
    channel.shutdownNow();
  }

  private StatusRuntimeException explain(Status status) {
    if (status.getCode() == Status.Code.UNAVAILABLE && channel.isShutdown()) {
      return Status.CANCELLED.withDescription("The session was closed").asRuntimeException();
    }
    // Only the client's own transport gives a cause.
    if (status.getCode() == Status.Code.UNAVAILABLE && status.getCause() != null) {
      return status
          .withDescription("Cannot reach " + target + ": " + status.getCause().getMessage())
          .asRuntimeException();
    }
    return status.asRuntimeException();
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
