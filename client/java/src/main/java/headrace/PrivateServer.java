package headrace;

import headrace.pb.Config.ConfigProto;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;

/** A one-task server on a free loopback port, which lives no longer than this process. */
final class PrivateServer implements AutoCloseable {
  // The shell ends the server when its own input ends, which it also does if the JVM is killed.
  // A frozen server has to be woken to end.
  private static final String SUPERVISOR = "\"$@\" </dev/null & trap '' INT TERM HUP; exec >&-; "
      + "read -r _; { kill $!; kill -CONT $!; } 2>/dev/null; wait";

  private final Process process;
  private final String target;

  PrivateServer(ConfigProto config) {
    String binary = Objects.requireNonNullElse(System.getenv("HEADRACE_BINARY"), "headrace");
    ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", SUPERVISOR, "sh", binary, "serve",
        "--listen=127.0.0.1:0", "--log-level=warning", "--session-idle-timeout=0",
        "--cpu-devices=" + config.getDeviceCountOrDefault("CPU", 1));
    builder.environment().remove("TF_CONFIG");
    try {
      process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
      try (BufferedReader output = process.inputReader()) {
        target = output.readLine();
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot run " + binary, e);
    }
    if (target == null) {
      close();
      throw new HeadraceException.Unavailable("'" + binary
              + " serve' did not start. Put headrace on "
              + "PATH, name it in HEADRACE_BINARY, or give the session a target.",
          null);
    }
  }

  String target() {
    return target;
  }

  /** Waits for the server to end. */
  @Override
  public void close() {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot end the server at " + target, e);
    }
    process.onExit().join();
  }
}
