package headrace;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import headrace.pb.Config.ConfigProto;
import headrace.pb.Master.ListDevicesRequest;
import io.grpc.CallOptions;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class KeepaliveTest extends GraphFixture {
  private static MasterClient connect(String target) {
    var master = new MasterClient(
        new Endpoint(target, Credentials.DEFAULT, Map.of()), Duration.ofSeconds(1));
    listDevices(master);
    return master;
  }

  private static void listDevices(MasterClient master) {
    master.call(
        MasterClient.LIST_DEVICES, ListDevicesRequest.getDefaultInstance(), CallOptions.DEFAULT);
  }

  @Test
  @Tag("headrace-server")
  void aFrozenServerEndsTheCallAndCanBeClosed() throws Exception {
    try (PrivateServer server = new PrivateServer(ConfigProto.getDefaultInstance());
        MasterClient master = connect(server.target())) {
      long pid = ProcessHandle.current()
                     .children()
                     .flatMap(ProcessHandle::children)
                     .findAny()
                     .orElseThrow()
                     .pid();
      // The threads stop one by one, and any that is left might still answer.
      String freeze =
          "kill -STOP $0; while grep -qs 'State:.[RS]' /proc/$0/task/*/status; do :; done";
      assertEquals(0, new ProcessBuilder("/bin/sh", "-c", freeze, "" + pid).start().waitFor());
      assertFails(StatusRuntimeException.class,
          "UNAVAILABLE: The server does not answer: it is frozen or cut off (in a call to "
              + server.target(),
          () -> listDevices(master));
    }
  }

  @Test
  @Tag("any-server")
  @Tag("tensorflow-server")
  void aServerThatWouldHangUpIsNotPinged() {
    try (MasterClient master = connect(property("target"))) {
      assertFalse(master.isPinging());
    }
  }
}
