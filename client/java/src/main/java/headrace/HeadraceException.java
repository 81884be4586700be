package headrace;

import io.grpc.Status;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Any {@link Failure} but INVALID_ARGUMENT. The codes that programs often act on have subclasses.
 */
public sealed class HeadraceException extends RuntimeException implements Failure {
  private static final long serialVersionUID = 1;
  private static final Pattern BLAMED_NODE = Pattern.compile("\\[\\[\\{\\{node ([^} ]+)}}");

  private final Status.Code code;
  private final transient Operation operation;

  private HeadraceException(Status.Code code, String message, Operation operation) {
    super(code + ": " + message);
    this.code = code;
    this.operation = operation;
  }

  @Override
  public Status.Code code() {
    return code;
  }

  @Override
  public Optional<Operation> operation() {
    return Optional.ofNullable(operation);
  }

  static RuntimeException of(Status status, Graph graph) {
    String message = Optional.ofNullable(status.getDescription()).orElse("");
    Operation op = null;
    for (Matcher tag = BLAMED_NODE.matcher(message); op == null && tag.find();) {
      op = graph.find(tag.group(1));
    }
    RuntimeException error = switch (status.getCode()) {
      case INVALID_ARGUMENT -> new InvalidArgumentException(message, op);
      case CANCELLED -> new Cancelled(message, op);
      case DEADLINE_EXCEEDED -> new DeadlineExceeded(message, op);
      case NOT_FOUND -> new NotFound(message, op);
      case RESOURCE_EXHAUSTED -> new ResourceExhausted(message, op);
      case FAILED_PRECONDITION -> new FailedPrecondition(message, op);
      case ABORTED -> new Aborted(message, op);
      case OUT_OF_RANGE -> new OutOfRange(message, op);
      case UNIMPLEMENTED -> new Unimplemented(message, op);
      case UNAVAILABLE -> new Unavailable(message, op);
      case UNAUTHENTICATED -> new Unauthenticated(message, op);
      default -> new HeadraceException(status.getCode(), message, op);
    };
    error.initCause(status.getCause());
    return error;
  }

  /** The step was cancelled, its session closed, or its thread interrupted. */
  public static final class Cancelled extends HeadraceException {
    private static final long serialVersionUID = 1;

    Cancelled(String message, Operation operation) {
      super(Status.Code.CANCELLED, message, operation);
    }
  }

  /** The step ran out of time. */
  public static final class DeadlineExceeded extends HeadraceException {
    private static final long serialVersionUID = 1;

    DeadlineExceeded(String message, Operation operation) {
      super(Status.Code.DEADLINE_EXCEEDED, message, operation);
    }
  }

  /** Something that the step needs, such as a file or a kernel, does not exist. */
  public static final class NotFound extends HeadraceException {
    private static final long serialVersionUID = 1;

    NotFound(String message, Operation operation) {
      super(Status.Code.NOT_FOUND, message, operation);
    }
  }

  /** The server ran out of memory or of another resource. */
  public static final class ResourceExhausted extends HeadraceException {
    private static final long serialVersionUID = 1;

    ResourceExhausted(String message, Operation operation) {
      super(Status.Code.RESOURCE_EXHAUSTED, message, operation);
    }
  }

  /** Some state is not ready, such as a variable without a value. */
  public static final class FailedPrecondition extends HeadraceException {
    private static final long serialVersionUID = 1;

    FailedPrecondition(String message, Operation operation) {
      super(Status.Code.FAILED_PRECONDITION, message, operation);
    }
  }

  /** The session was lost to a restart or a reset. A new one may succeed. */
  public static final class Aborted extends HeadraceException {
    private static final long serialVersionUID = 1;

    Aborted(String message, Operation operation) {
      super(Status.Code.ABORTED, message, operation);
    }
  }

  /** An iterator or a closed queue has no more elements. */
  public static final class OutOfRange extends HeadraceException {
    private static final long serialVersionUID = 1;

    OutOfRange(String message, Operation operation) {
      super(Status.Code.OUT_OF_RANGE, message, operation);
    }
  }

  /** The server cannot do this. */
  public static final class Unimplemented extends HeadraceException {
    private static final long serialVersionUID = 1;

    Unimplemented(String message, Operation operation) {
      super(Status.Code.UNIMPLEMENTED, message, operation);
    }
  }

  /** A task cannot be reached. */
  public static final class Unavailable extends HeadraceException {
    private static final long serialVersionUID = 1;

    Unavailable(String message, Operation operation) {
      super(Status.Code.UNAVAILABLE, message, operation);
    }
  }

  /** The server wants a token, or another one. */
  public static final class Unauthenticated extends HeadraceException {
    private static final long serialVersionUID = 1;

    Unauthenticated(String message, Operation operation) {
      super(Status.Code.UNAUTHENTICATED, message, operation);
    }
  }
}
