package headrace;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Throwables;
import headrace.HeadraceException.Unauthenticated;
import headrace.HeadraceException.Unavailable;
import headrace.pb.Master.ListDevicesRequest;
import io.grpc.CallOptions;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server wants both a certificate and a token. Its own is for 127.0.0.1 and server.test. */
@Tag("headrace-server")
class CredentialsTest extends GraphFixture {
  private static final String TOKEN = "first-s3cret";

  private final String secure = property("secure");
  private final Output five = ops.add(ops.constant(2), ops.constant(3));
  private final Credentials trusting = Credentials.DEFAULT.withCa(file("ca.pem"));
  private final Credentials known = as("client", trusting);
  private final Credentials good = known.withToken(TOKEN);
  @TempDir Path folder;

  private static Path file(String name) {
    return Path.of(property("secrets"), name);
  }

  private static Credentials as(String name, Credentials rest) {
    return rest.withCertificate(file(name + ".pem"), file(name + ".key"));
  }

  private void run(Session session) {
    assertEquals(5, session.runner().fetch(five).run().get(0).intValue());
  }

  private void run(String target, Credentials credentials) {
    try (Session session = new Session(graph, target, credentials)) {
      run(session);
    }
  }

  private void assertRefused(
      Class<? extends Throwable> type, String words, String target, Credentials credentials) {
    Throwable error = assertFails(type, words, () -> run(target, credentials));
    assertFalse(Throwables.getStackTraceAsString(error).contains("s3cret"));
  }

  private static Status.Code listDevices(
      String target, Credentials given, Map<String, String> environment) {
    try (MasterClient master = new MasterClient(new Endpoint(target, given, environment))) {
      master.call(
          MasterClient.LIST_DEVICES, ListDevicesRequest.getDefaultInstance(), CallOptions.DEFAULT);
      return Status.Code.OK;
    } catch (StatusRuntimeException e) {
      return e.getStatus().getCode();
    }
  }

  @Test
  void onlyTheRightTokenPasses() {
    run(secure, good);
    assertRefused(Unauthenticated.class, secure, secure, known);
    assertRefused(Unauthenticated.class, "token", secure, known.withToken("wrong-s3cret"));
  }

  @Test
  void aTokenIsAlsoSentWithoutTls() {
    run(property("tokenOnly"), Credentials.DEFAULT.withToken(TOKEN));
    assertRefused(Unauthenticated.class, "token", property("tokenOnly"), Credentials.DEFAULT);
  }

  @Test
  void aMissingForeignOrExpiredCertificateIsRefused() {
    assertRefused(
        Unavailable.class, "needs no client certificate", secure, trusting.withToken(TOKEN));
    for (String name : new String[] {"stranger", "expired"}) {
      assertRefused(Unavailable.class, "accepts the client certificate " + file(name + ".pem"),
          secure, as(name, good));
    }
  }

  @Test
  void aForeignServerOrAWrongNameIsRefused() {
    assertRefused(Unavailable.class, "certification path", secure, good.withCa(file("other.pem")));
    assertRefused(Unavailable.class, "an authority that Java trusts", secure,
        as("client", Credentials.DEFAULT).withToken(TOKEN));
    run(secure, good.withServerName("server.test"));
    assertRefused(Unavailable.class, "a certificate for wrong.test", secure,
        good.withServerName("wrong.test"));
    assertRefused(Unavailable.class, "a certificate for localhost",
        secure.replace("127.0.0.1", "localhost"), good);
  }

  @Test
  void theWrongSchemeIsExplained() {
    String plain = property("target");
    assertRefused(
        Unauthenticated.class, "grpcs://", secure.replace("grpcs:", "grpc:"), Credentials.DEFAULT);
    assertRefused(
        Unavailable.class, "that the server uses TLS", plain.replace("grpc:", "grpcs:"), good);
    assertRefused(InvalidArgumentException.class, "grpcs://", plain, good);
    assertRefused(InvalidArgumentException.class, "grpcs://", "", good);
    assertEquals(0, ProcessHandle.current().descendants().count());
  }

  @Test
  void laterSessionsUseARenewedCertificate() throws IOException {
    Path certificate = Files.copy(file("expired.pem"), folder.resolve("pem"));
    Path key = Files.copy(file("expired.key"), folder.resolve("key"));
    Credentials credentials = good.withCertificate(certificate, key);
    assertRefused(Unavailable.class, secure, secure, credentials);
    Files.copy(file("client.pem"), certificate, REPLACE_EXISTING);
    Files.copy(file("client.key"), key, REPLACE_EXISTING);
    run(secure, credentials);
  }

  @Test
  void anOpenSessionFollowsItsTokenFile() throws IOException {
    Path token = Files.writeString(folder.resolve("token"), "\uFEFF\n " + TOKEN + "\r\nignored\n");
    try (Session session = new Session(graph, secure, good.withTokenFile(token))) {
      run(session);
      Files.writeString(token, "revoked");
      assertFails(Unauthenticated.class, "token", () -> run(session));
      Files.writeString(token, TOKEN);
      run(session);
      Files.writeString(token, "");
      run(session);
      Files.delete(token);
      run(session);
    }
  }

  @Test
  void variablesFillInForTlsTargetsOnly() {
    Map<String, String> variables = Map.of("HEADRACE_TLS_CA", file("ca.pem").toString(),
        "HEADRACE_TLS_CERT", file("client.pem").toString(), "HEADRACE_TLS_KEY",
        file("client.key").toString(), "HEADRACE_TLS_SERVER_NAME", "server.test",
        "HEADRACE_TOKEN_FILE", file("tokens").toString());
    Credentials none = Credentials.DEFAULT;
    assertEquals(
        Status.Code.OK, listDevices(secure.replace("127.0.0.1", "localhost"), none, variables));
    assertEquals(Status.Code.UNAUTHENTICATED, listDevices(secure, none.withToken("x"), variables));
    assertEquals(Status.Code.UNAUTHENTICATED, listDevices(property("tokenOnly"), none, variables));
    assertIllegal("together", () -> listDevices(secure, none, Map.of("HEADRACE_TLS_KEY", "key")));
  }

  @Test
  void unusableCredentialsAreNamed() throws IOException {
    Path absent = folder.resolve("absent");
    Path blank = Files.writeString(folder.resolve("blank"), "\n");
    Map.of("Cannot read '" + absent, good.withCa(absent), "holds no PEM certificate",
           good.withCa(file("tokens")), "not a PEM certificate and its",
           good.withCertificate(file("client.pem"), blank), "one word of printable ASCII",
           good.withToken("two\ns3crets"), "Cannot read the token file", good.withTokenFile(absent),
           "The token in '" + blank, good.withTokenFile(blank))
        .forEach((words, bad) -> assertRefused(InvalidArgumentException.class, words, secure, bad));
  }

  @Test
  void aTokenIsNeverShown() {
    assertTrue(good.toString().contains("client.pem"));
    assertFalse(good.toString().contains(TOKEN));
  }
}
