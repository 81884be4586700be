#include "server/status/http_server.h"

#include <algorithm>
#include <thread>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "httplib.h"
#include "kernels/core/error.h"
#include "server/master/cluster_spec.h"
#include "server/sockets/socket.h"
#include "server/status/http_tls.h"
#include "server/status/routes.h"
#include "spdlog/spdlog.h"

namespace headrace {
namespace {

// A browser cannot send a bearer token, but it can ask its user for a password.
std::string AsBearer(const std::string& authorization) {
  constexpr std::string_view kBasic = "Basic ";
  std::string pair;
  if (!absl::StartsWithIgnoreCase(authorization, kBasic) ||
      !absl::Base64Unescape(authorization.substr(kBasic.size()), &pair)) {
    return authorization;
  }
  return "Bearer " + pair.substr(pair.find(':') + 1);
}

// A web page can point a name of its own at loopback, and would then be allowed to read from it.
bool IsLocalName(std::string_view host_header, std::string_view own_host) {
  const std::string_view host = host_header.substr(0, host_header.rfind(':'));
  return host_header.starts_with('[') || host == "localhost" || host == own_host ||
         host.find_first_not_of("0123456789.") == std::string_view::npos;
}

void ReuseOnlyTheAddress(socket_t socket) {
  const int on = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
}

}  // namespace

class HttpServer::Impl {
 public:
  Impl(const std::string& address, const Gate& gate, const StatusSource& source)
      : gate_(gate),
        source_(source),
        place_(HostPort::Parse(address, /*allow_any_port=*/true)),
        tls_(gate.options()) {
    if (gate.has_tls()) {
      server_ = std::make_unique<httplib::SSLServer>(
          [this](void* context) { return tls_.Install(static_cast<SSL_CTX*>(context)); });
    }
    Configure();
    Bind(address);
    thread_ = std::thread([this] { server_->listen_after_bind(); });
    server_->wait_until_ready();
  }

  ~Impl() {
    server_->stop();
    thread_.join();
  }

  const std::string& url() const { return url_; }

 private:
  void Configure() {
    server_->new_task_queue = [] { return new httplib::ThreadPool(1, 32, 64); };
    server_->set_socket_options(ReuseOnlyTheAddress);
    // A body would be read whole, before anyone had asked for a token. A length of 0 is no limit.
    server_->set_payload_max_length(1);
    server_->set_pre_routing_handler(
        [](const httplib::Request& request, httplib::Response& response) {
          const bool reads = request.method == "GET" || request.method == "HEAD";
          if (!reads) response.status = 405;
          return reads ? httplib::Server::HandlerResponse::Unhandled
                       : httplib::Server::HandlerResponse::Handled;
        });
    server_->set_keep_alive_max_count(1);
    server_->set_default_headers({
        {"Content-Security-Policy",
         "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
         "img-src data:; frame-ancestors 'none'"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cache-Control", "no-store"},
    });
    server_->Get(".*", [this](const httplib::Request& request, httplib::Response& response) {
      const HttpReply reply = Answer(request);
      if (reply.code == 401) response.set_header("WWW-Authenticate", "Basic realm=\"Headrace\"");
      response.status = reply.code;
      response.set_content(reply.body, reply.type);
    });
  }

  void Bind(const std::string& address) {
    const absl::Status status = Catch([&] {
      is_loopback_ =
          std::ranges::all_of(SocketAddress::Resolve(address), &SocketAddress::IsLoopback);
    });
    Require(status.ok(), "Cannot listen on ", address, ": ", status.message());
    gate_.CheckExposure(address, is_loopback_);
    const std::string host(absl::StripSuffix(absl::StripPrefix(place_.host, "["), "]"));
    const int port = place_.port == 0                           ? server_->bind_to_any_port(host)
                     : server_->bind_to_port(host, place_.port) ? place_.port
                                                                : -1;
    if (port < 0) FailWithErrno("Cannot listen on " + address);
    if (!is_loopback_ && !gate_.authenticates()) {
      spdlog::warn("--insecure: the status page at {} is open to the network", address);
    }
    url_ = absl::StrCat(gate_.has_tls() ? "https://" : "http://", place_.host, ":", port);
  }

  HttpReply Answer(const httplib::Request& request) const {
    if (!IsProbe(request.path)) {
      const absl::Status admitted =
          gate_.Admit(AsBearer(request.get_header_value("Authorization")));
      if (!admitted.ok()) return {401, "This needs one of the task's tokens\n"};
      if (is_loopback_ && !gate_.has_tls() &&
          !IsLocalName(request.get_header_value("Host"), place_.host)) {
        return {403, "On loopback, use localhost or an IP address\n"};
      }
    }
    return AnswerRoute(source_, request.path);
  }

  const Gate& gate_;
  const StatusSource& source_;
  const HostPort place_;
  bool is_loopback_ = false;
  std::string url_;
  HttpTls tls_;
  std::unique_ptr<httplib::Server> server_ = std::make_unique<httplib::Server>();
  std::thread thread_;
};

HttpServer::HttpServer(const std::string& address, const Gate& gate, const StatusSource& source)
    : impl_(std::make_unique<Impl>(address, gate, source)) {}

HttpServer::~HttpServer() = default;

const std::string& HttpServer::url() const { return impl_->url(); }

}  // namespace headrace
