package headrace;

import io.grpc.Status;
import java.util.Optional;

/**
 * INVALID_ARGUMENT from a server, or {@link Credentials} that cannot be used. Like the client's
 * other checks, it is an illegal argument.
 */
public final class InvalidArgumentException extends IllegalArgumentException implements Failure {
  private static final long serialVersionUID = 1;

  private final transient Operation operation;

  InvalidArgumentException(String message, Operation operation) {
    super(message);
    this.operation = operation;
  }

  @Override
  public Status.Code code() {
    return Status.Code.INVALID_ARGUMENT;
  }

  @Override
  public Optional<Operation> operation() {
    return Optional.ofNullable(operation);
  }
}
