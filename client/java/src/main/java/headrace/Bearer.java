package headrace;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Adds the token to each call. Thread-safe. */
final class Bearer implements ClientInterceptor {
  private static final Metadata.Key<String> AUTHORIZATION =
      Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final Path file; // Null if the token was given.
  private Map<String, Object> fileState;
  private String token;

  private Bearer(Path file) {
    this.file = file;
  }

  /** Null if there is no token. */
  static Bearer of(Credentials credentials) {
    if (credentials.token == null && credentials.tokenFile == null) {
      return null;
    }
    Bearer bearer = new Bearer(credentials.tokenFile);
    try {
      bearer.token = bearer.file == null ? checked(credentials.token, "The token") : bearer.read();
    } catch (IOException e) {
      throw new InvalidArgumentException("Cannot read the token file '" + bearer.file + "'", null);
    }
    return bearer;
  }

  @Override
  public <Q, R> ClientCall<Q, R> interceptCall(
      MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
    Metadata headers = new Metadata();
    headers.put(AUTHORIZATION, "Bearer " + current());
    return MetadataUtils.newAttachHeadersInterceptor(headers).interceptCall(method, options, next);
  }

  private synchronized String current() {
    try {
      token = file == null ? token : read();
    } catch (IOException | InvalidArgumentException e) {
      // The last token stays while its file is missing or half written.
    }
    return token;
  }

  private String read() throws IOException {
    Map<String, Object> state = Files.readAttributes(file, "fileKey,size,lastModifiedTime");
    if (state.equals(fileState)) {
      return token;
    }
    String text = new String(Files.readAllBytes(file), UTF_8).replace(BYTE_ORDER_MARK, "");
    String line = text.strip().lines().findFirst().orElse("").strip();
    checked(line, "The token in '" + file + "'");
    fileState = state;
    return line;
  }

  /** Without this check, gRPC would log the token. */
  private static String checked(String token, String source) {
    if (!token.matches("[!-~]+")) {
      throw new InvalidArgumentException(source + " must be one word of printable ASCII", null);
    }
    return token;
  }
}
