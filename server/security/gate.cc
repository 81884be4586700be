#include "server/security/gate.h"

#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server_context.h"
#include "kernels/core/error.h"
#include "server/security/pem_files.h"

namespace headrace {
namespace {

std::string_view AuthorizationOf(const grpc::AuthMetadataProcessor::InputMetadata& headers) {
  const auto it = headers.find("authorization");
  if (it == headers.end()) return {};
  return {it->second.data(), it->second.size()};
}

absl::Status Check(TokenFile& tokens, std::string_view authorization) {
  if (tokens.Accepts(authorization)) return absl::OkStatus();
  return absl::UnauthenticatedError(
      authorization.empty() ? "This server needs a bearer token. TensorFlow's client can send one "
                              "through `headrace proxy`"
                            : "This server does not accept the bearer token that was sent");
}

class TokenProcessor final : public grpc::AuthMetadataProcessor {
 public:
  explicit TokenProcessor(std::shared_ptr<TokenFile> tokens) : tokens_(std::move(tokens)) {}

  bool IsBlocking() const override { return false; }
  grpc::Status Process(const InputMetadata& headers, grpc::AuthContext* /*context*/,
                       OutputMetadata* /*consumed*/, OutputMetadata* /*response*/) override {
    const absl::Status status = Check(*tokens_, AuthorizationOf(headers));
    return {static_cast<grpc::StatusCode>(status.code()), std::string(status.message())};
  }

 private:
  const std::shared_ptr<TokenFile> tokens_;
};

}  // namespace

Gate::Gate(SecurityOptions options) : options_(std::move(options)) {
  const SecurityOptions& o = options_;
  Require(o.tls_cert.empty() == o.tls_key.empty(), "--tls-cert and --tls-key need each other");
  Require(has_tls() || (o.tls_ca.empty() && o.tls_client_ca.empty() && o.tls_server_name.empty()),
          "--tls-ca, --tls-client-ca and --tls-server-name need --tls-cert and --tls-key");
  if (!o.tls_client_ca.empty()) CheckAuthorities(o.tls_client_ca);
  if (!o.token_file.empty()) tokens_ = std::make_shared<TokenFile>(o.token_file);
  caller_ = Caller(has_tls(), {.ca_file = o.tls_ca.empty() ? o.tls_client_ca : o.tls_ca,
                               .certificate_file = o.tls_cert,
                               .key_file = o.tls_key,
                               .server_name = o.tls_server_name,
                               .token_file = o.token_file});
}

bool Gate::authenticates() const {
  return has_tls() && (tokens_ != nullptr || !options_.tls_client_ca.empty());
}

std::string Gate::Describe() const {
  if (!has_tls()) return tokens_ != nullptr ? "a token but no TLS" : "no TLS and no authentication";
  if (!authenticates()) return "TLS but no authentication";
  return absl::StrCat(options_.tls_client_ca.empty() ? "TLS" : "mutual TLS",
                      tokens_ != nullptr ? " and a token" : "");
}

void Gate::CheckExposure(std::string_view address, bool is_loopback) const {
  if (is_loopback || authenticates() || options_.insecure) return;
  Fail(Code::kFailedPrecondition, "Refusing to listen on ", address, " with ", Describe(),
       ": it is not a loopback address, and whoever reaches it could run graphs and use this "
       "user's files. Give --tls-cert and --tls-key with --tls-client-ca or --token-file, or give "
       "--insecure if the whole network is trusted");
}

std::shared_ptr<grpc::ServerCredentials> Gate::NewServerCredentials() const {
  namespace gx = grpc::experimental;
  if (!has_tls()) return grpc::InsecureServerCredentials();
  gx::TlsServerCredentialsOptions tls(std::make_shared<gx::FileWatcherCertificateProvider>(
      options_.tls_key, options_.tls_cert, options_.tls_client_ca, kPemRefreshSeconds));
  tls.watch_identity_key_cert_pairs();
  if (!options_.tls_client_ca.empty()) {
    tls.watch_root_certs();
    tls.set_cert_request_type(GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  }
  std::shared_ptr<grpc::ServerCredentials> credentials = gx::TlsServerCredentials(tls);
  if (tokens_ != nullptr) {
    credentials->SetAuthMetadataProcessor(std::make_shared<TokenProcessor>(tokens_));
  }
  return credentials;
}

absl::Status Gate::Admit(const grpc::ServerContextBase& call) const {
  return tokens_ == nullptr ? absl::OkStatus() : Admit(AuthorizationOf(call.client_metadata()));
}

absl::Status Gate::Admit(std::string_view authorization) const {
  return tokens_ == nullptr ? absl::OkStatus() : Check(*tokens_, authorization);
}

}  // namespace headrace
