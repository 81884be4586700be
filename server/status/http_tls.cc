#include "server/status/http_tls.h"

#include "openssl/err.h"

namespace headrace {

bool HttpTls::Configure(SSL_CTX* context) const {
  SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  // A resumed session would skip the check of the client's certificate.
  SSL_CTX_set_options(context, SSL_OP_NO_TICKET | SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_num_tickets(context, 0);
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_default_passwd_cb(context, [](char*, int, int, void*) { return -1; });
  const bool is_mutual = !options_.tls_client_ca.empty();
  if (is_mutual)
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
  const bool usable =
      SSL_CTX_use_certificate_chain_file(context, options_.tls_cert.c_str()) == 1 &&
      SSL_CTX_use_PrivateKey_file(context, options_.tls_key.c_str(), SSL_FILETYPE_PEM) == 1 &&
      SSL_CTX_check_private_key(context) == 1 &&
      (!is_mutual || SSL_CTX_load_verify_file(context, options_.tls_client_ca.c_str()) == 1);
  ERR_clear_error();
  return usable;
}

bool HttpTls::Install(SSL_CTX* context) {
  const auto on_hello = [](SSL* connection, int* /*alert*/, void* self) {
    static_cast<HttpTls*>(self)->OnHello(connection);
    return SSL_CLIENT_HELLO_SUCCESS;
  };
  SSL_CTX_set_client_hello_cb(context, on_hello, this);
  return Configure(context);
}

void HttpTls::OnHello(SSL* connection) {
  const std::shared_ptr<SSL_CTX> fresh(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  const bool usable = fresh != nullptr && Configure(fresh.get());
  const std::scoped_lock lock(mutex_);
  if (usable) latest_ = fresh;
  if (latest_ != nullptr) SSL_set_SSL_CTX(connection, latest_.get());
}

}  // namespace headrace
