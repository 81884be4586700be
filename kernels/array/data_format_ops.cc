// Ops that translate axes and per-axis values between layouts such as NHWC and NCHW.

#include "kernels/array/gather.h"
#include "kernels/array/int_inputs.h"
#include "kernels/array/op_groups.h"
#include "kernels/core/op_table.h"

namespace headrace {
namespace {

// The source and the destination format, which are orders of the same four or five letters.
std::pair<std::string, std::string> Formats(const Call& c) {
  const std::string& from = c.attr<std::string>("src_format");
  const std::string& to = c.attr<std::string>("dst_format");
  bool valid = (from.size() == 4 || from.size() == 5) && to.size() == from.size();
  for (size_t i = 0; valid && i < from.size(); ++i) {
    valid = from.find(from[i]) == i && to.find(from[i]) != std::string::npos;
  }
  Require(valid, "The formats '", from, "' and '", to,
          "' must be orders of the same four or five letters");
  return {from, to};
}

void DataFormatDimMap(Call& c) {
  const auto [from, to] = Formats(c);
  const int64_t rank = std::ssize(from);
  IntList axes = ToIntList(c.input(0));
  for (int64_t& axis : axes)
    axis = static_cast<int64_t>(to.find(from[(axis % rank + rank) % rank]));
  c.set_output(0, MakeIntTensor(c.output_type(0), c.input(0).shape(), axes));
}

void DataFormatVecPermute(Call& c) {
  auto [from, to] = Formats(c);
  const Tensor& x = c.input(0);
  Require(x.rank() == 1 || (x.rank() == 2 && x.dim(1) == 2),
          "x must be a vector or have two columns, but has shape ", x.shape());
  if (x.dim(0) == std::ssize(from) - 2) {
    const std::string_view spatial = from.size() == 4 ? "HW" : "DHW";
    const auto is_other = [&](char letter) {
      return spatial.find(letter) == std::string_view::npos;
    };
    std::erase_if(from, is_other);
    std::erase_if(to, is_other);
  }
  Require(x.dim(0) == std::ssize(from), "x has shape ", x.shape(), " for the dimensions '", from,
          "'");
  IntList sources;
  for (const char letter : to) sources.push_back(static_cast<int64_t>(from.find(letter)));
  c.set_output(0, Gather(c, x, MakeIntVector(DType::kInt64, sources), 0, 0));
}

}  // namespace

void DefineDataFormatOps(OpTable& ops) {
  ops.Define(
         "DataFormatDimMap(x: T) -> (y: T); T: {index} = int32; src_format: string = 'NHWC'; "
         "dst_format: string = 'NCHW'")
      .Shape(kForwarded)
      .Cpu(DataFormatDimMap);
  ops.Define(
         "DataFormatVecPermute(x: T) -> (y: T); T: {index} = int32; "
         "src_format: string = 'NHWC'; dst_format: string = 'NCHW'")
      .Shape(kForwarded)
      .Cpu(DataFormatVecPermute);
}

}  // namespace headrace
