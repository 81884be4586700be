// Ops that report, or that fail on purpose.
#include <atomic>
#include <cstdio>

#include "kernels/control/control.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

void Assert(Call& c) {
  if (c.Scalar<bool>(0)) return;
  std::string message = "assertion failed:";
  for (const Tensor& data : c.inputs("data")) {
    absl::StrAppend(&message, " [", data.Summarize(c.attr<int64_t>("summarize")), "]");
  }
  Fail(Code::kInvalidArgument, message);
}

void Write(std::string_view text, std::FILE* stream) {
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

class PrintKernel final : public Kernel {
 public:
  void Compute(Call& c) override {
    const int64_t first_n = c.attr<int64_t>("first_n");
    if (first_n < 0 || calls_++ < first_n) {
      std::string line = c.attr<std::string>("message");
      for (const Tensor& data : c.inputs("data")) {
        absl::StrAppend(&line, "[", data.Summarize(c.attr<int64_t>("summarize")), "]");
      }
      Write(line + "\n", stderr);
    }
    c.set_output(0, c.TakeInput(0));
  }

 private:
  std::atomic<int64_t> calls_ = 0;
};

void PrintV2(Call& c) {
  const std::string& stream = c.attr<std::string>("output_stream");
  if (stream.starts_with("file://")) {
    Fail(Code::kUnimplemented, "Printing to a file is not supported; use stdout or stderr");
  }
  Require(stream == "stdout" || stream == "stderr" || stream == "log(info)" ||
              stream == "log(warning)" || stream == "log(error)",
          "Unknown output stream: ", stream);
  Write(c.Scalar<std::string>(0) + c.attr<std::string>("end"),
        stream == "stdout" ? stdout : stderr);
}

// TensorFlow ends the process here. A shared server must not let one graph do that.
void Abort(Call& c) {
  Fail(Code::kAborted, "The graph ran Abort: ", c.attr<std::string>("error_msg"));
}

void PyFunc(Call& c) {
  Fail(Code::kUnimplemented, c.node().op_name,
       " calls back into the client's Python interpreter, so it cannot run on a remote server");
}

}  // namespace

void DefineDiagnostics(OpTable& ops) {
  ops.Define("Assert(condition: bool, data: T) -> (); T: list(type) >= 1; summarize: int = 3")
      .Stateful()
      .Trivial()
      .Cpu(Assert);
  ops.Define(
         "Print(input: T, data: U) -> (output: T); T: type; U: list(type) >= 0;"
         "message: string = ''; first_n: int = -1; summarize: int = 3")
      .Stateful()
      .Shape(kForwarded)
      .Blocking()
      .CpuClass<PrintKernel>();
  ops.Define("PrintV2(input: string) -> (); output_stream: string = 'stderr'; end: string = '\\n'")
      .Stateful()
      .Blocking()
      .Cpu(PrintV2);
  ops.Define("Abort() -> (); error_msg: string = ''; exit_without_error: bool = false").Cpu(Abort);

  constexpr std::string_view kArgs = "(input: Tin) -> (output: Tout); token: string;";
  constexpr std::string_view kTypes = "Tin: list(type) >= 0; Tout: list(type) >= 0";
  ops.Define(absl::StrCat("PyFunc", kArgs, kTypes)).Stateful().Cpu(PyFunc);
  ops.Define(absl::StrCat("PyFuncStateless", kArgs, kTypes)).Cpu(PyFunc);
  ops.Define(absl::StrCat("EagerPyFunc", kArgs, "is_async: bool = false;", kTypes))
      .Stateful()
      .Cpu(PyFunc);
}

}  // namespace headrace
