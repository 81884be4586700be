#include "server/security/pem_files.h"

#include <cerrno>
#include <memory>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "kernels/core/error.h"
#include "openssl/err.h"
#include "openssl/pem.h"

namespace headrace {
namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

// The first object of its kind in the file.
template <typename T>
Owned<T> Read(const std::string& path, std::string_view what,
              T* (*parse)(BIO*, T**, pem_password_cb*, void*), void (*free)(T*)) {
  const absl::Cleanup forget_errors = [] { ERR_clear_error(); };
  const Owned<BIO> file(BIO_new_file(path.c_str(), "r"), BIO_free_all);
  const int error = errno;
  Require(file != nullptr, "Cannot read ", path, ": ", std::generic_category().message(error));
  const auto no_password = [](char*, int, int, void*) { return -1; };
  Owned<T> object(parse(file.get(), nullptr, no_password, nullptr), free);
  Require(object != nullptr, path, " holds no ", what, " in PEM form");
  return object;
}

Owned<X509> ReadCertificate(const std::string& path) {
  return Read(path, "certificate", PEM_read_bio_X509, X509_free);
}

}  // namespace

void CheckAuthorities(const std::string& path) { ReadCertificate(path); }

void CheckIdentity(const std::string& certificate_path, const std::string& key_path) {
  Require(certificate_path.empty() == key_path.empty(),
          "A TLS certificate and its key must be given together");
  if (key_path.empty()) return;
  const Owned<X509> certificate = ReadCertificate(certificate_path);
  const Owned<EVP_PKEY> key =
      Read(key_path, "unencrypted private key", PEM_read_bio_PrivateKey, EVP_PKEY_free);
  const bool matches = X509_check_private_key(certificate.get(), key.get()) == 1;
  ERR_clear_error();
  Require(matches, "The key in ", key_path, " is not that of the certificate in ",
          certificate_path);
}

}  // namespace headrace
