package headrace;

import static java.util.Objects.requireNonNull;

import com.google.common.base.MoreObjects;
import java.nio.file.Path;

/**
 * TLS settings and a bearer token. Immutable. Certificates and keys are PEM, and are read by each
 * new session.
 *
 * <p>For a {@code grpcs://} target, what is left out comes from HEADRACE_TLS_CA, HEADRACE_TLS_CERT,
 * HEADRACE_TLS_KEY, HEADRACE_TLS_SERVER_NAME and HEADRACE_TOKEN_FILE. A {@code grpc://} target
 * takes only a token, which then travels in clear.
 */
public final class Credentials {
  /** Leaves everything out. */
  public static final Credentials DEFAULT = new Credentials(null, null, null, null, null, null);

  // Each is null when it is left out.
  final Path ca;
  final Path certificate;
  final Path key;
  final String serverName;
  final String token;
  final Path tokenFile;

  Credentials(
      Path ca, Path certificate, Path key, String serverName, String token, Path tokenFile) {
    this.ca = ca;
    this.certificate = certificate;
    this.key = key;
    this.serverName = serverName;
    this.token = token;
    this.tokenFile = tokenFile;
  }

  /** The authorities that may vouch for the server, in place of those that Java trusts. */
  public Credentials withCa(Path file) {
    return new Credentials(requireNonNull(file), certificate, key, serverName, token, tokenFile);
  }

  /** The client's certificate for mutual TLS, and its key in PKCS#8, without a passphrase. */
  public Credentials withCertificate(Path file, Path keyFile) {
    return new Credentials(
        ca, requireNonNull(file), requireNonNull(keyFile), serverName, token, tokenFile);
  }

  /** The name to expect in the server's certificate, in place of the target's host. */
  public Credentials withServerName(String name) {
    return new Credentials(ca, certificate, key, requireNonNull(name), token, tokenFile);
  }

  /** Replaces any token or token file. */
  public Credentials withToken(String value) {
    return new Credentials(ca, certificate, key, serverName, requireNonNull(value), null);
  }

  /** Like {@link #withToken}, with a file's first line, which is read again when it changes. */
  public Credentials withTokenFile(Path file) {
    return new Credentials(ca, certificate, key, serverName, null, requireNonNull(file));
  }

  /** Never shows the token. */
  @Override
  public String toString() {
    return MoreObjects.toStringHelper(this)
        .omitNullValues()
        .add("ca", ca)
        .add("certificate", certificate)
        .add("key", key)
        .add("serverName", serverName)
        .add("token", token == null ? null : "(hidden)")
        .add("tokenFile", tokenFile)
        .toString();
  }
}
