#include "server/security/caller.h"

#include <cstdlib>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/support/client_interceptor.h"
#include "kernels/core/error.h"
#include "server/security/pem_files.h"
#include "server/security/token_file.h"

namespace headrace {
namespace {

namespace gx = grpc::experimental;

// gRPC's own call credentials work only with TLS.
class TokenSigner final : public gx::ClientInterceptorFactoryInterface {
 public:
  explicit TokenSigner(std::function<std::string()> token) : token_(std::move(token)) {}

  gx::Interceptor* CreateClientInterceptor(gx::ClientRpcInfo* /*info*/) override {
    return new Signature("Bearer " + token_());
  }

 private:
  class Signature final : public gx::Interceptor {
   public:
    explicit Signature(std::string header) : header_(std::move(header)) {}

    void Intercept(gx::InterceptorBatchMethods* batch) override {
      if (batch->QueryInterceptionHookPoint(
              gx::InterceptionHookPoints::PRE_SEND_INITIAL_METADATA)) {
        batch->GetSendInitialMetadata()->emplace("authorization", header_);
      }
      batch->Proceed();
    }

   private:
    const std::string header_;
  };

  const std::function<std::string()> token_;
};

std::shared_ptr<grpc::ChannelCredentials> NewTls(const Credentials& credentials) {
  const bool has_authorities = !credentials.ca_file.empty();
  const bool has_identity = !credentials.key_file.empty();
  if (has_authorities) CheckAuthorities(credentials.ca_file);
  CheckIdentity(credentials.certificate_file, credentials.key_file);
  gx::TlsChannelCredentialsOptions options;
  if (has_authorities || has_identity) {
    options.set_certificate_provider(std::make_shared<gx::FileWatcherCertificateProvider>(
        credentials.key_file, credentials.certificate_file, credentials.ca_file,
        kPemRefreshSeconds));
  }
  if (has_authorities) options.watch_root_certs();
  if (has_identity) options.watch_identity_key_cert_pairs();
  options.set_check_call_host(false);  // The handshake has checked the name.
  return gx::TlsCredentials(options);
}

void FillFromEnvironment(Credentials& credentials) {
  const auto fill = [](std::string& setting, const char* variable) {
    const char* const value = std::getenv(variable);
    if (setting.empty() && value != nullptr) setting = value;
  };
  fill(credentials.ca_file, "HEADRACE_TLS_CA");
  fill(credentials.certificate_file, "HEADRACE_TLS_CERT");
  fill(credentials.key_file, "HEADRACE_TLS_KEY");
  fill(credentials.server_name, "HEADRACE_TLS_SERVER_NAME");
  if (credentials.token.empty()) fill(credentials.token_file, "HEADRACE_TOKEN_FILE");
}

}  // namespace

Caller::Caller(bool tls, const Credentials& credentials) : server_name_(credentials.server_name) {
  Require(tls || (credentials.ca_file.empty() && credentials.certificate_file.empty() &&
                  credentials.key_file.empty() && server_name_.empty()),
          "TLS settings are given, but only a grpcs:// target uses TLS");
  Require(credentials.token.empty() || credentials.token_file.empty(),
          "Give a token or a token file, but not both");
  if (tls) tls_ = NewTls(credentials);
  if (!credentials.token_file.empty()) {
    token_ = [file = std::make_shared<TokenFile>(credentials.token_file)] { return file->First(); };
  } else if (!credentials.token.empty()) {
    CheckToken(credentials.token);
    token_ = [token = credentials.token] { return token; };
  }
}

std::shared_ptr<grpc::Channel> Caller::Open(const std::string& address,
                                            grpc::ChannelArguments arguments) const {
  arguments.SetMaxReceiveMessageSize(-1);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  if (!server_name_.empty()) arguments.SetSslTargetNameOverride(server_name_);
  std::vector<std::unique_ptr<gx::ClientInterceptorFactoryInterface>> interceptors;
  if (token_) interceptors.push_back(std::make_unique<TokenSigner>(token_));
  // The scheme keeps a host called "unix", say, from being taken for one.
  return gx::CreateCustomChannelWithInterceptors(
      "dns:///" + address, tls_ != nullptr ? tls_ : grpc::InsecureChannelCredentials(), arguments,
      std::move(interceptors));
}

Target Target::Parse(std::string_view text, Credentials credentials) {
  std::string_view address = absl::StripSuffix(text, "/");
  const bool tls = absl::ConsumePrefix(&address, "grpcs://");
  if (!tls) address = absl::StripPrefix(address, "grpc://");
  const size_t colon = address.rfind(':');
  int port = 0;
  Require(colon != 0 && colon != std::string_view::npos &&
              address.find('/') == std::string_view::npos &&
              absl::SimpleAtoi(address.substr(colon + 1), &port) && 1 <= port && port <= 65535,
          "The target '", text, "' is not of the form grpc://HOST:PORT or grpcs://HOST:PORT");
  if (tls) FillFromEnvironment(credentials);
  return {std::string(address), Caller(tls, credentials)};
}

}  // namespace headrace
