package headrace;

import io.grpc.Status;
import java.util.Optional;

/**
 * An error of a server or of the way to it. To catch them all: {@code catch (HeadraceException |
 * InvalidArgumentException e)}.
 */
public sealed interface Failure permits HeadraceException, InvalidArgumentException {
  Status.Code code();

  /** The operation that failed, if the server blamed one of the session's graph. */
  Optional<Operation> operation();
}
