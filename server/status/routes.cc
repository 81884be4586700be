#include "server/status/routes.h"

#include "protos/status.pb.h"
#include "server/master/master.h"
#include "server/status/metrics.h"

// From page/embed.S.
extern "C" const char headrace_page_html[], headrace_page_css[], headrace_page_js[];

namespace headrace {
namespace {

HttpReply ReplyTo(const StatusSource& source, std::string_view path) {
  if (path == "/healthz") return {200, "ok\n"};
  if (path == "/readyz") {
    return source.master().serving() ? HttpReply{200, "ok\n"} : HttpReply{503, "shutting down\n"};
  }
  if (path == "/metrics")
    return {200, RenderMetrics(source), "text/plain; version=0.0.4; charset=utf-8"};
  if (path == "/") return {200, headrace_page_html, "text/html; charset=utf-8"};
  if (path == "/style.css") return {200, headrace_page_css, "text/css; charset=utf-8"};
  if (path == "/page.js") return {200, headrace_page_js, "text/javascript; charset=utf-8"};
  if (path != "/status.json") {
    return {404, "The paths are /, /status.json, /metrics, /healthz and /readyz\n"};
  }
  pb::ClusterStatus status;
  source.Describe(/*whole_cluster=*/true, status);
  return {200, StatusJson(status), "application/json"};
}

}  // namespace

bool IsProbe(std::string_view path) { return path == "/healthz" || path == "/readyz"; }

HttpReply AnswerRoute(const StatusSource& source, std::string_view path) {
  HttpReply reply = {};
  const absl::Status status = Catch([&] { reply = ReplyTo(source, path); });
  return status.ok() ? reply : HttpReply{500, status.ToString() + "\n"};
}

}  // namespace headrace
