package headrace;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Strings;
import com.google.common.net.HostAndPort;
import io.grpc.netty.NettyChannelBuilder;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;

/** A target, and the credentials to call it with, checked and read from their files. */
final class Endpoint {
  private final String target;
  private final HostAndPort address;
  private final Credentials credentials;
  private final TlsSockets tls; // Null for a grpc:// target.
  private final Bearer bearer; // Null without a token.

  Endpoint(String target, Credentials given, Map<String, String> environment) {
    boolean secure = target.startsWith("grpcs://");
    checkArgument(secure || target.startsWith("grpc://"),
        "The target '%s' is not grpc://HOST:PORT or grpcs://HOST:PORT", target);
    address = HostAndPort.fromString(target.substring(target.indexOf("://") + "://".length()));
    checkArgument(address.hasPort(), "The target '%s' has no port", target);
    require(secure
            || Stream.of(given.ca, given.certificate, given.serverName).allMatch(Objects::isNull),
        "TLS settings need a target of the form grpcs://HOST:PORT");
    this.target = target;
    credentials = secure ? completed(given, environment) : given;
    tls = secure ? new TlsSockets(context(credentials), serverName(), address.getPort()) : null;
    bearer = Bearer.of(credentials);
  }

  String target() {
    return target;
  }

  NettyChannelBuilder channelBuilder() {
    NettyChannelBuilder builder =
        NettyChannelBuilder.forAddress(address.getHost(), address.getPort()).usePlaintext();
    if (tls != null) {
      tls.carry(builder);
    }
    return bearer == null ? builder : builder.intercept(bearer);
  }

  /** What to check when the server listens but takes no call. */
  String advice() {
    if (tls == null) {
      return "If the server uses TLS, the target must start with grpcs://";
    }
    Path own = credentials.certificate;
    return tls.failure().map(cause -> cause + ". ").orElse("")
        + "Check that the server uses TLS, with a certificate for " + serverName() + " from "
        + Objects.requireNonNullElse(credentials.ca, "an authority that Java trusts")
        + ", and that it "
        + (own == null
                ? "needs no client certificate"
                : "accepts the client certificate " + own + " with the key " + credentials.key);
  }

  private String serverName() {
    return Objects.requireNonNullElse(credentials.serverName, address.getHost());
  }

  private static Credentials completed(Credentials given, Map<String, String> environment) {
    Path certificate = or(given.certificate, environment.get("HEADRACE_TLS_CERT"));
    Path key = or(given.key, environment.get("HEADRACE_TLS_KEY"));
    require((certificate == null) == (key == null),
        "HEADRACE_TLS_CERT and HEADRACE_TLS_KEY must be given together");
    String name =
        given.serverName != null ? given.serverName : environment.get("HEADRACE_TLS_SERVER_NAME");
    Path tokenFile =
        given.token != null ? null : or(given.tokenFile, environment.get("HEADRACE_TOKEN_FILE"));
    return new Credentials(or(given.ca, environment.get("HEADRACE_TLS_CA")), certificate, key,
        Strings.emptyToNull(name), given.token, tokenFile);
  }

  private static Path or(Path given, String variable) {
    return given != null || Strings.isNullOrEmpty(variable) ? given : Path.of(variable);
  }

  private static SSLContext context(Credentials credentials) {
    Stream.of(credentials.ca, credentials.certificate, credentials.key)
        .filter(Objects::nonNull)
        .forEach(file -> require(Files.isReadable(file), "Cannot read '" + file + "'"));
    SslContextBuilder builder = SslContextBuilder.forClient().sslProvider(SslProvider.JDK);
    try {
      if (credentials.ca != null) {
        builder.trustManager(credentials.ca.toFile());
      }
    } catch (IllegalArgumentException e) {
      throw invalid("The CA file '" + credentials.ca + "' holds no PEM certificate", e);
    }
    try {
      if (credentials.certificate != null) {
        builder.keyManager(credentials.certificate.toFile(), credentials.key.toFile());
      }
      return ((JdkSslContext) builder.build()).context();
    } catch (IllegalArgumentException | SSLException e) {
      throw invalid("'" + credentials.certificate + "' and '" + credentials.key
              + "' are not a PEM certificate and its unencrypted key in PKCS#8",
          e);
    }
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw invalid(message, null);
    }
  }

  private static InvalidArgumentException invalid(String message, Exception cause) {
    InvalidArgumentException error = new InvalidArgumentException(message, null);
    error.initCause(cause);
    return error;
  }
}
