// Sparse tensors packed into dense ones, so that queues and datasets can batch them: as three
// strings or variants each, or as a handle into a map that the device keeps.
#include <algorithm>
#include <array>
#include <map>
#include <mutex>

#include "kernels/array/concat.h"
#include "kernels/core/op_table.h"
#include "kernels/core/variant_data.h"
#include "kernels/sparse/sparse.h"
#include "kernels/sparse/sparse_tensor.h"
#include "kernels/text/protos.h"

namespace headrace {
namespace {

// Indices, values and shape.
using Parts = std::array<Tensor, 3>;

SparseTensor View(const Parts& parts) { return {parts[0], parts[1], parts[2]}; }

Parts InputParts(const Call& c) {
  const SparseTensor x(c, 0);
  return {x.indices, x.values, c.input(2)};
}

// The rows of the sparse input, each without the first dimension.
std::vector<Parts> Unstack(const Call& c) {
  const SparseTensor x(c, 0);
  Require(x.rank() >= 2, "The input must have rank 2 or more but has shape ", PointText{x.shape});
  Require(x.shape[0] >= 0, "The shape ", PointText{x.shape}, " has a negative size");
  RequireCanonical(x.points, x.shape);
  Tensor indices(DType::kInt64, {x.size(), x.rank() - 1});
  auto* out = indices.mutable_raw<int64_t>();
  for (int64_t i = 0; i < x.size(); ++i) out = std::ranges::copy(x.points[i].subspan(1), out).out;
  const Tensor shape = c.input(2).Slice(1, x.rank());
  std::vector<Parts> rows(x.shape[0]);
  for (int64_t row = 0, end = 0; row < std::ssize(rows); ++row) {
    const int64_t begin = end;
    while (end < x.size() && x.points[end][0] == row) ++end;
    rows[row] = {indices.Slice(begin, end), x.values.Slice(begin, end), shape};
  }
  return rows;
}

// Sets the outputs to one sparse tensor whose leading dimensions are `batch`, and whose others are
// large enough for each of the rows.
void OutputStacked(Call& c, const std::vector<Parts>& rows, const Shape& batch) {
  Require(!rows.empty(), "There must be at least one sparse tensor");
  const int64_t rank = View(rows[0]).rank();
  std::vector<int64_t> shape = batch.ToVector();
  shape.resize(batch.rank() + rank);
  std::vector<Tensor> values;
  for (const Parts& row : rows) {
    const SparseTensor x = View(row);
    Require(x.values.dtype() == c.output_type(1), "Expected values of type ", c.output_type(1),
            " but a sparse tensor holds ", x.values.dtype());
    Require(x.rank() == rank, "Cannot stack sparse tensors of rank ", rank, " and ", x.rank());
    const auto sizes = shape.begin() + batch.rank();
    std::transform(sizes, shape.end(), x.shape.begin(), sizes, std::ranges::max);
    values.push_back(x.values);
  }
  c.set_output(1, Concat(values, 0));
  c.set_output(2, Tensor::Vector(shape));
  int64_t* out = c.Allocate<int64_t>(0, {c.output(1).dim(0), std::ssize(shape)}).data();
  std::vector<int64_t> place(batch.rank());
  for (int64_t row = 0; row < std::ssize(rows); ++row) {
    Unflatten(row, batch.dims(), place);
    const Points points(rows[row][0]);
    for (int64_t i = 0; i < points.size(); ++i) {
      out = std::ranges::copy(points[i], std::ranges::copy(place, out).out).out;
    }
  }
}

struct BoxedTensor final : VariantValue {
  static constexpr std::string_view kTypeName = "tensorflow::Tensor";

  explicit BoxedTensor(Tensor tensor) : tensor(std::move(tensor)) {}
  static std::shared_ptr<BoxedTensor> Decode(const VariantData& data) {
    Require(data.tensors.size() == 1 && data.tensors[0].valid(), "A variant lacks its tensor");
    return std::make_shared<BoxedTensor>(data.tensors[0]);
  }
  std::string_view type_name() const override { return kTypeName; }
  VariantData Encode() const override { return {std::string(kTypeName), "", {tensor}}; }

  const Tensor tensor;
};

void OutputSerialized(Call& c, std::span<const Parts> rows, Shape shape) {
  Tensor& out = c.Allocate(0, std::move(shape));
  for (int64_t i = 0; i < out.num_elements(); ++i) {
    const Tensor& part = rows[i / 3][i % 3];
    if (out.dtype() == DType::kString) {
      out.mutable_raw<std::string>()[i] = SerializeTensor(part, StringLayout::kPacked);
    } else {
      out.mutable_raw<Variant>()[i] = Variant(std::make_shared<BoxedTensor>(part));
    }
  }
}

void SerializeSparse(Call& c) { OutputSerialized(c, std::array<Parts, 1>{InputParts(c)}, {3}); }

void SerializeManySparse(Call& c) {
  const std::vector<Parts> rows = Unstack(c);
  OutputSerialized(c, rows, {std::ssize(rows), 3});
}

void DeserializeSparse(Call& c) {
  const Tensor& in = c.input(0);
  Require(in.rank() > 0 && in.dim(-1) == 3, "The last size of serialized_sparse must be 3, but ",
          "its shape is ", in.shape());
  std::vector<Parts> rows(in.num_elements() / 3);
  for (int64_t i = 0; i < in.num_elements(); ++i) {
    rows[i / 3][i % 3] = in.dtype() == DType::kString
                             ? ParseTensor(in.raw<std::string>()[i])
                             : in.raw<Variant>()[i].As<BoxedTensor>()->tensor;
  }
  OutputStacked(c, rows, in.shape().Sub(0, in.rank() - 1));
}

// Sparse tensors that wait to be taken, once each.
class SparseTensorsMap final : public Resource {
 public:
  static constexpr std::string_view kTypeName = "map of sparse tensors";

  // The map that the node's attrs name, or else the one with the node's own name.
  static std::shared_ptr<SparseTensorsMap> Of(const Call& c) {
    ResourceManager& resources = *c.context().resources;
    const auto& name = c.attr<std::string>("shared_name");
    return resources.GetOrCreate<SparseTensorsMap>(
        resources.MakeHandle(c.attr<std::string>("container"), name.empty() ? c.node().name : name),
        [] { return std::make_shared<SparseTensorsMap>(); });
  }

  int64_t Add(Parts parts) {
    const std::lock_guard lock(mutex_);
    tensors_[next_handle_] = std::move(parts);
    return next_handle_++;
  }

  Parts Take(int64_t handle) {
    const std::lock_guard lock(mutex_);
    auto entry = tensors_.extract(handle);
    Require(!entry.empty(), "The map has no sparse tensor with the handle ", handle);
    return std::move(entry.mapped());
  }

 private:
  std::mutex mutex_;
  int64_t next_handle_ = 0;
  std::map<int64_t, Parts> tensors_;
};

void AddToMap(Call& c) { c.output<int64_t>(0)[0] = SparseTensorsMap::Of(c)->Add(InputParts(c)); }

void AddManyToMap(Call& c) {
  const auto map = SparseTensorsMap::Of(c);
  std::vector<int64_t> handles;
  for (Parts& row : Unstack(c)) handles.push_back(map->Add(std::move(row)));
  c.set_output(0, Tensor::Vector(handles));
}

void TakeManyFromMap(Call& c) {
  const auto map = SparseTensorsMap::Of(c);
  std::vector<Parts> rows;
  for (const int64_t handle : VectorOf(c.input(0), "sparse_handles")) {
    rows.push_back(map->Take(handle));
  }
  OutputStacked(c, rows, c.input(0).shape());
}

}  // namespace

void DefineSparseSerializeOps(OpTable& ops) {
  const std::string_view takes =
      "(sparse_indices: int64, sparse_values: T, sparse_shape: int64) -> ";
  const std::string_view gives =
      " -> (sparse_indices: int64, sparse_values: dtype, sparse_shape: int64); dtype: type";
  const std::string_view serialized =
      "(serialized_sparse: out_type); T: type; out_type: {string, variant} = string";
  ops.Define(absl::StrCat("SerializeSparse", takes, serialized)).Cpu(SerializeSparse);
  ops.Define(absl::StrCat("SerializeManySparse", takes, serialized)).Cpu(SerializeManySparse);
  ops.Define(absl::StrCat("DeserializeSparse(serialized_sparse: Tserialized)", gives,
                          "; Tserialized: {string, variant} = string"))
      .Cpu(DeserializeSparse);
  ops.Define(absl::StrCat("DeserializeManySparse(serialized_sparse: string)", gives))
      .Cpu(DeserializeSparse);

  const std::string_view map = "; container: string = ''; shared_name: string = ''";
  ops.Define(absl::StrCat("AddSparseToTensorsMap", takes, "(sparse_handle: int64); T: type", map))
      .Stateful()
      .Shape(kScalars)
      .Cpu(AddToMap);
  ops.Define(
         absl::StrCat("AddManySparseToTensorsMap", takes, "(sparse_handles: int64); T: type", map))
      .Stateful()
      .Cpu(AddManyToMap);
  ops.Define(absl::StrCat("TakeManySparseFromTensorsMap(sparse_handles: int64)", gives, map))
      .Stateful()
      .Cpu(TakeManyFromMap);
}

}  // namespace headrace
