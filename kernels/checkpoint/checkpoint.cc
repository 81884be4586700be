#include "kernels/checkpoint/checkpoint.h"

#include "kernels/checkpoint/bundle.h"
#include "kernels/core/op_table.h"
#include "kernels/io/file.h"

namespace headrace {
namespace {

// The first three inputs of SaveV2 and RestoreV2.
struct Request {
  Request(const Call& c, int count)
      : prefix(c.input(0).scalar<std::string>()),
        names(c.input<std::string>(1)),
        slices(c.input<std::string>(2)) {
    Require(c.input(1).shape() == Shape{count} && c.input(2).shape() == Shape{count},
            "tensor_names and shape_and_slices must be vectors of ", count, ", but have shapes ",
            c.input(1).shape(), " and ", c.input(2).shape());
  }

  const std::string& prefix;
  const std::span<const std::string> names;
  const std::span<const std::string> slices;
};

void Save(Call& c) {
  const std::span<const Tensor> tensors = c.inputs("tensors");
  const Request request(c, static_cast<int>(tensors.size()));
  BundleWriter writer(request.prefix);
  for (size_t i = 0; i < tensors.size(); ++i) {
    c.context().cancellation->ThrowIfCancelled();
    if (request.slices[i].empty()) {
      writer.Add(request.names[i], tensors[i]);
    } else {
      writer.AddSlice(request.names[i], TensorSlice::Parse(request.slices[i]), tensors[i]);
    }
  }
  writer.Finish();
}

void Restore(Call& c) {
  const Request request(c, c.num_outputs());
  BundleReader reader(request.prefix);
  for (int i = 0; i < c.num_outputs(); ++i) {
    c.context().cancellation->ThrowIfCancelled();
    const std::string& name = request.names[i];
    const std::string& slice = request.slices[i];
    c.set_output(i, slice.empty()
                        ? reader.Read(name, c.output_type(i))
                        : reader.ReadSlice(name, c.output_type(i), TensorSlice::Parse(slice)));
  }
}

void Merge(Call& c) {
  c.input(0).RequireRank(1, "checkpoint_prefixes");
  const std::string& destination = c.Scalar<std::string>(1);
  std::vector<std::string> sources;
  for (const std::string& prefix : c.input<std::string>(0)) {
    if (BundleExists(prefix)) {
      sources.push_back(prefix);
    } else {
      Require(c.attr<bool>("allow_missing_files"), "The checkpoint '", prefix,
              "' does not exist. Tasks that save shards need a shared file system");
    }
  }
  Require(!sources.empty(), "None of the checkpoints to merge exists");
  MergeBundles(sources, destination);
  if (!c.attr<bool>("delete_old_dirs")) return;
  for (const std::string& prefix : c.input<std::string>(0)) TryRemoveEmptyFolder(FolderOf(prefix));
}

absl::Dec Padded(const Call& c, int input) {
  return absl::Dec(c.Scalar<int32_t>(input), absl::kZeroPad5);
}

void ShardedFilename(Call& c) {
  c.output<std::string>(0)[0] =
      absl::StrCat(c.Scalar<std::string>(0), "-", Padded(c, 1), "-of-", Padded(c, 2));
}

void ShardedFilespec(Call& c) {
  c.output<std::string>(0)[0] =
      absl::StrCat(c.Scalar<std::string>(0), "-", std::string(5, '?'), "-of-", Padded(c, 1));
}

}  // namespace

void DefineCheckpointOps(OpTable& ops) {
  ops.Define(
         "SaveV2(prefix: string, tensor_names: string, shape_and_slices: string, tensors: dtypes)"
         " -> (); dtypes: list(type) >= 1")
      .Stateful()
      .Blocking()
      .Cpu(Save);
  ops.Define(
         "RestoreV2(prefix: string, tensor_names: string, shape_and_slices: string)"
         " -> (tensors: dtypes); dtypes: list(type) >= 1")
      .Stateful()
      .Blocking()
      .Cpu(Restore);
  ops.Define(
         "MergeV2Checkpoints(checkpoint_prefixes: string, destination_prefix: string) -> ();"
         " delete_old_dirs: bool = true; allow_missing_files: bool = false")
      .Stateful()
      .Blocking()
      .Cpu(Merge);
  ops.Define(
         "ShardedFilename(basename: string, shard: int32, num_shards: int32) -> (filename: string)")
      .Shape(kScalars)
      .Cpu(ShardedFilename);
  ops.Define("ShardedFilespec(basename: string, num_shards: int32) -> (filename: string)")
      .Shape(kScalars)
      .Cpu(ShardedFilespec);
}

}  // namespace headrace
