package headrace;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.function.Executable;

/** A fresh graph, and a session on it. tests/python/test_java_client.py sets the properties. */
abstract class GraphFixture {
  final Graph graph = new Graph();
  final Ops ops = new Ops(graph);
  private Session session;

  static String property(String name) {
    return Objects.requireNonNull(System.getProperty("headrace." + name), "headrace." + name);
  }

  /** A GraphDef that TensorFlow wrote. */
  static byte[] frozen(String name) throws IOException {
    return Files.readAllBytes(Path.of(property("graphs"), name + ".pb"));
  }

  static <T extends Throwable> T assertFails(Class<T> type, String words, Executable action) {
    T error = assertThrows(type, action);
    assertTrue(error.getMessage().contains(words), error.getMessage());
    return error;
  }

  static void assertIllegal(String words, Executable action) {
    assertFails(IllegalArgumentException.class, words, action);
  }

  synchronized Session session() {
    if (session == null) {
      session = new Session(graph, property("target"));
    }
    return session;
  }

  Tensor evaluate(Output output) {
    return session().runner().fetch(output).run().get(0);
  }

  Output floats(String name, long... sizes) {
    return ops.withName(name).placeholder(DataType.FLOAT, Shape.make(sizes));
  }

  /** An integer variable that no other test shares. */
  Output counter() {
    return ops.variableV2(
        Shape.scalar(), DataType.INT32, Attrs.sharedName(UUID.randomUUID().toString()));
  }

  /** Waits for ever. */
  Operation dequeueFromEmptyQueue() {
    DataType[] types = {DataType.INT32};
    return ops.queueDequeueV2(ops.fifoQueueV2(types), types).get(0).op();
  }

  @AfterEach
  void closeSession() {
    if (session != null) {
      session.close();
    }
  }
}
