package headrace;

import static org.junit.jupiter.api.Assertions.assertEquals;

import headrace.pb.Config.ConfigProto;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("headrace-server")
class PrivateServerTest extends GraphFixture {
  @Test
  void aSessionWithoutATargetStartsAndEndsAServer() {
    Output value = ops.withDevice("/device:CPU:1").constant(7);
    try (Session own =
             new Session(graph, "", ConfigProto.newBuilder().putDeviceCount("CPU", 2).build())) {
      assertEquals(2, own.devices().size());
      assertEquals(7, own.runner().fetch(value).run().get(0).intValue());
    }
    assertEquals(List.of(), ProcessHandle.current().descendants().toList());
  }

  @Test
  void aServerThatIsGoneIsUnavailable() {
    PrivateServer server = new PrivateServer(ConfigProto.getDefaultInstance());
    server.close();
    try (Session orphan = new Session(graph, server.target())) {
      assertFails(HeadraceException.Unavailable.class, server.target(), orphan::devices);
    }
  }
}
