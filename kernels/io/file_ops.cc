#include "kernels/core/op_table.h"
#include "kernels/io/file.h"
#include "kernels/io/io.h"

namespace headrace {
namespace {

void ReadFile(Call& c) { c.output<std::string>(0)[0] = ReadWholeFile(c.Scalar<std::string>(0)); }

void WriteFile(Call& c) {
  const std::string& path = c.Scalar<std::string>(0);
  const std::string& contents = c.Scalar<std::string>(1);
  MakeFolders(FolderOf(path));
  OutputFile(path).Append(contents);
}

void MatchingFiles(Call& c) {
  Require(c.input(0).rank() <= 1, "The patterns must be a scalar or a vector, but have shape ",
          c.input(0).shape());
  std::vector<std::string> paths;
  for (const std::string& pattern : c.input<std::string>(0)) {
    std::ranges::move(MatchFiles(pattern), std::back_inserter(paths));
  }
  std::ranges::sort(paths);
  c.set_output(0, Tensor::Vector(paths));
}

}  // namespace

void DefineFileOps(OpTable& ops) {
  ops.Define("ReadFile(filename: string) -> (contents: string)")
      .Blocking()
      .Shape(kScalars)
      .Cpu(ReadFile);
  ops.Define("WriteFile(filename: string, contents: string) -> ()")
      .Stateful()
      .Blocking()
      .Cpu(WriteFile);
  ops.Define("MatchingFiles(pattern: string) -> (filenames: string)").Blocking().Cpu(MatchingFiles);
}

}  // namespace headrace
