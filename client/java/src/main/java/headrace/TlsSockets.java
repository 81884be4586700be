package headrace;

import io.grpc.netty.NettyChannelBuilder;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;

/**
 * Makes sockets that speak the JDK's TLS beneath gRPC. gRPC's own TLS needs Netty's ALPN, which
 * Debian's build leaves out. No byte passes before the server has proved that it is {@code name}.
 */
final class TlsSockets implements ChannelFactory<Channel> {
  // Its threads start as they are needed, and do not keep the JVM alive.
  private static final EventLoopGroup LOOPS =
      new NioEventLoopGroup(0, new DefaultThreadFactory("headrace-tls", true));

  private final SSLContext context;
  private final String name;
  private final int port;
  private volatile Throwable failure;

  TlsSockets(SSLContext context, String name, int port) {
    this.context = context;
    this.name = name;
    this.port = port;
  }

  /** Why the latest handshake failed, of which gRPC sees only a closed socket. */
  Optional<String> failure() {
    return Optional.ofNullable(failure).map(Throwable::getMessage);
  }

  void carry(NettyChannelBuilder builder) {
    builder.channelFactory(this).eventLoopGroup(LOOPS);
  }

  @Override
  public Channel newChannel() {
    SSLEngine engine = context.createSSLEngine(name, port);
    engine.setUseClientMode(true);
    SSLParameters parameters = engine.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    parameters.setApplicationProtocols(new String[] {"h2"});
    engine.setSSLParameters(parameters);
    SslHandler handler = new SslHandler(engine);
    handler.setHandshakeTimeoutMillis(0); // The client's own waits tell of a silent server better.
    handler.handshakeFuture().addListener(handshake -> failure = handshake.cause());
    Channel socket = new NioSocketChannel();
    socket.pipeline().addFirst(handler);
    return socket;
  }
}
