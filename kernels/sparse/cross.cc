// Feature crosses: for each example, every way to pick one feature from each column, as a joined
// string or a hash.
#include <algorithm>
#include <array>
#include <limits>
#include <optional>

#include "kernels/array/int_inputs.h"
#include "kernels/core/op_table.h"
#include "kernels/sparse/ragged_tensor.h"
#include "kernels/sparse/sparse.h"
#include "kernels/sparse/sparse_tensor.h"
#include "kernels/text/hash.h"

namespace headrace {
namespace {

constexpr int64_t kCostPerFeature = 20;

struct Column {
  int64_t size(int64_t example) const { return starts[example + 1] - starts[example]; }

  Tensor features;              // Strings or int64s, in the order of their examples.
  std::vector<int64_t> starts;  // Where each example's features begin, and the end.
  bool dense = false;
};

// Entries that are out of order are left out, along with all that follow them.
Column SparseColumn(const SparseTensor& x) {
  Require(x.rank() == 2 && x.shape[0] >= 0, "A sparse column cannot have the shape ",
          PointText{x.shape});
  Column column{x.values, std::vector<int64_t>(static_cast<size_t>(x.shape[0]) + 1)};
  for (int64_t example = 0, end = 0; example < x.shape[0]; ++example) {
    while (end < x.size() && x.points[end][0] == example) ++end;
    column.starts[example + 1] = end;
  }
  return column;
}

Column DenseColumn(const Tensor& x) {
  const int64_t examples = x.RequireRank(2, "A dense column").dim(0);
  Column column{x, std::vector<int64_t>(static_cast<size_t>(examples) + 1), true};
  for (int64_t i = 0; i <= examples; ++i) column.starts[i] = i * x.dim(1);
  return column;
}

Column RaggedColumn(const Tensor& values, const Tensor& splits) {
  values.RequireRank(1, "The values of a ragged column");
  return {values, std::move(RaggedTensor::Read({&splits, 1}, values).splits[0])};
}

// Takes the names of the three arguments.
std::vector<Column> SparseColumns(const Call& c, std::array<std::string_view, 3> names) {
  const auto indices = c.inputs(names[0]), values = c.inputs(names[1]);
  Require(values.size() == indices.size(), "There are ", indices.size(), " tensors of indices but ",
          values.size(), " of values");
  std::vector<Column> columns;
  columns.reserve(indices.size());
  for (size_t i = 0; i < indices.size(); ++i) {
    columns.push_back(SparseColumn({indices[i], values[i], c.inputs(names[2])[i]}));
  }
  return columns;
}

std::vector<Column> SparseThenDenseColumns(const Call& c) {
  std::vector<Column> columns = SparseColumns(c, {"indices", "values", "shapes"});
  for (const Tensor& dense : c.inputs("dense_inputs")) columns.push_back(DenseColumn(dense));
  return columns;
}

// The attr input_order has a letter for each column: ragged, sparse or dense.
std::vector<Column> OrderedColumns(const Call& c) {
  const std::string& order = c.attr<std::string>("input_order");
  const auto values = c.inputs("ragged_values"), splits = c.inputs("ragged_row_splits");
  const auto dense = c.inputs("dense_inputs");
  std::vector<Column> sparse =
      SparseColumns(c, {"sparse_indices", "sparse_values", "sparse_shape"});
  Require(values.size() == splits.size(), "There are ", values.size(),
          " tensors of ragged values but ", splits.size(), " of row splits");
  const std::string letters = std::string(values.size(), 'R') + std::string(sparse.size(), 'S') +
                              std::string(dense.size(), 'D');
  Require(order.size() == letters.size() &&
              std::ranges::all_of(std::string_view("RSD"),
                                  [&](char letter) {
                                    return std::ranges::count(order, letter) ==
                                           std::ranges::count(letters, letter);
                                  }),
          "input_order is '", order, "', but must be an order of '", letters, "'");
  std::vector<Column> columns;
  size_t next_ragged = 0, next_sparse = 0, next_dense = 0;
  for (const char letter : order) {
    if (letter == 'R') {
      columns.push_back(RaggedColumn(values[next_ragged], splits[next_ragged]));
      ++next_ragged;
    } else {
      columns.push_back(letter == 'S' ? std::move(sparse[next_sparse++])
                                      : DenseColumn(dense[next_dense++]));
    }
  }
  return columns;
}

class Cross {
 public:
  // Reads the columns, and sets the outputs, ragged or sparse, but for the elements of values().
  explicit Cross(Call& c)
      : call_(c),
        ragged_(c.node().attrs.Has("input_order")),
        columns_(ragged_ ? OrderedColumns(c) : SparseThenDenseColumns(c)) {
    const int64_t examples = columns_.empty() ? 0 : std::ssize(columns_[0].starts) - 1;
    for (const Column& column : columns_) {
      Require(std::ssize(column.starts) == examples + 1, "The columns have the batch sizes ",
              examples, " and ", column.starts.size() - 1);
    }
    Allocate(examples);
  }

  std::vector<Column>& columns() { return columns_; }
  Tensor& values() { return call_.output(ragged_ ? 0 : 1); }

  // Calls visit(position, picks) for each cross, where picks[i] is a feature of column i.
  template <typename Visit>
  void ForEach(Visit visit) const {
    const int64_t examples = std::ssize(starts_) - 1;
    const int64_t cost = (starts_.back() / (examples + 1) + 1) * std::ssize(columns_);
    call_.ParallelFor(examples, cost * kCostPerFeature, [&](int64_t begin, int64_t end) {
      std::vector<int64_t> picks(columns_.size());
      for (int64_t example = begin; example < end; ++example) {
        for (size_t i = 0; i < picks.size(); ++i) picks[i] = columns_[i].starts[example];
        for (int64_t position = starts_[example]; position < starts_[example + 1]; ++position) {
          visit(position, picks);
          for (size_t i = picks.size(); i-- > 0;) {
            if (++picks[i] < columns_[i].starts[example + 1]) break;
            picks[i] = columns_[i].starts[example];
          }
        }
      }
    });
  }

 private:
  void Allocate(int64_t examples) {
    starts_.resize(examples + 1);
    int64_t widest = 0;
    for (int64_t example = 0; example < examples; ++example) {
      int64_t count = 1;
      for (const Column& column : columns_) count = MultiplySizes(count, column.size(example));
      starts_[example + 1] = AddSizes(starts_[example], count);
      widest = std::max(widest, count);
    }
    if (ragged_) {
      call_.Allocate(0, {starts_.back()});
      return call_.set_output(1, MakeIntVector(call_.output_type(1), starts_));
    }
    int64_t* out = call_.Allocate<int64_t>(0, {starts_.back(), 2}).data();
    for (int64_t example = 0; example < examples; ++example) {
      for (int64_t i = 0; i < starts_[example + 1] - starts_[example]; ++i) {
        *out++ = example;
        *out++ = i;
      }
    }
    call_.Allocate(1, {starts_.back()});
    call_.set_output(2, Tensor::Vector<int64_t>({examples, widest}));
  }

  Call& call_;
  const bool ragged_;
  std::vector<Column> columns_;
  std::vector<int64_t> starts_;  // Where each example's crosses begin, and the end.
};

// Replaces each feature of a column, which has the type From, by `function` of it.
template <typename From, typename Function>
void Convert(Column& column, Function function) {
  using To = decltype(function(From()));
  Tensor converted(kDTypeOf<To>, column.features.shape());
  std::ranges::transform(column.features.flat<From>(), converted.mutable_raw<To>(), function);
  column.features = std::move(converted);
}

void JoinCrosses(Call& c, std::string_view separator) {
  Cross cross(c);
  std::vector<Column>& columns = cross.columns();
  for (Column& column : columns) {
    if (column.features.dtype() == DType::kString) continue;
    Convert<int64_t>(column, [](int64_t x) { return absl::StrCat(x); });
  }
  const std::span<std::string> out = cross.values().mutable_flat<std::string>();
  cross.ForEach([&](int64_t position, std::span<const int64_t> picks) {
    for (size_t i = 0; i < picks.size(); ++i) {
      if (i > 0) out[position] += separator;
      out[position] += columns[i].features.raw<std::string>()[picks[i]];
    }
  });
}

// Every column must hold hashes already. Without a seed, the first hash of each cross is the seed.
void HashCrosses(Cross& cross, std::optional<uint64_t> seed, int64_t buckets) {
  const std::vector<Column>& columns = cross.columns();
  const uint64_t modulus = buckets > 0 ? buckets : std::numeric_limits<int64_t>::max();
  const std::span<int64_t> out = cross.values().mutable_flat<int64_t>();
  cross.ForEach([&](int64_t position, std::span<const int64_t> picks) {
    uint64_t hash = seed.value_or(0);
    for (size_t i = 0; i < picks.size(); ++i) {
      const uint64_t feature = columns[i].features.raw<uint64_t>()[picks[i]];
      hash = i == 0 && !seed ? feature : CombineFingerprints(hash, feature);
    }
    out[position] = static_cast<int64_t>(hash % modulus);
  });
}

void JoinOrHash(Call& c, DType result) {
  if (result == DType::kString) return JoinCrosses(c, "_X_");
  Cross cross(c);
  for (Column& column : cross.columns()) {
    if (column.features.dtype() == DType::kString) Convert<std::string>(column, Fingerprint64);
  }
  HashCrosses(cross, c.attr<int64_t>("hash_key"), c.attr<int64_t>("num_buckets"));
}

void SparseCross(Call& c) {
  if (c.attr<DType>("internal_type") == DType::kString) {
    for (const char* arg : {"values", "dense_inputs"}) {
      for (const Tensor& features : c.inputs(arg)) {
        Require(features.dtype() == DType::kString, "internal_type is string but a column holds ",
                features.dtype());
      }
    }
  }
  JoinOrHash(c, c.output_type(1));
}

void SparseCrossV2(Call& c) { JoinCrosses(c, c.Scalar<std::string>(c.num_inputs() - 1)); }

void SparseCrossHashed(Call& c) {
  const int64_t buckets = c.ScalarInt(c.num_inputs() - 3);
  const bool strong = c.Scalar<bool>(c.num_inputs() - 2);
  const std::span<const int64_t> salt = c.input<int64_t>(c.num_inputs() - 1);
  Require(salt.size() == 2, "salt must have two elements, not ", salt.size());
  const auto hash = [&](std::string_view bytes) {
    return strong ? SipHash(salt[0], salt[1], bytes) : Fingerprint64(bytes);
  };
  Cross cross(c);
  for (Column& column : cross.columns()) {
    if (column.features.dtype() == DType::kString) {
      Convert<std::string>(column, hash);
    } else if (strong || !column.dense) {
      // TensorFlow hashes only the low four bytes of a number.
      Convert<int64_t>(column, [&](int64_t x) { return hash({reinterpret_cast<char*>(&x), 4}); });
    }
  }
  HashCrosses(cross, std::nullopt, buckets);
}

}  // namespace

void DefineSparseCrossOps(OpTable& ops) {
  const std::string_view columns =
      "(indices: N*int64, values: sparse_types, shapes: N*int64, dense_inputs: dense_types";
  const std::string_view types =
      "sparse_types: list({int64, string}) >= 0; dense_types: list({int64, string}) >= 0";
  const auto results = [](std::string_view dtype) {
    return absl::StrCat(") -> (output_indices: int64, output_values: ", dtype,
                        ", output_shape: int64); N: int >= 0; ");
  };
  ops.Define(absl::StrCat("SparseCross", columns, results("out_type"),
                          "hashed_output: bool; num_buckets: int >= 0; hash_key: int; ", types,
                          "; out_type: {int64, string}; internal_type: {int64, string}"))
      .Cpu(SparseCross);
  ops.Define(absl::StrCat("SparseCrossV2", columns, ", sep: string", results("string"), types))
      .Cpu(SparseCrossV2);
  ops.Define(absl::StrCat("SparseCrossHashed", columns,
                          ", num_buckets: int64, strong_hash: bool, salt: int64", results("int64"),
                          types))
      .Cpu(SparseCrossHashed);
  ops.Define(
         "RaggedCross(ragged_values: ragged_values_types, ragged_row_splits: ragged_splits_types, "
         "sparse_indices: Nsparse*int64, sparse_values: sparse_values_types, "
         "sparse_shape: Nsparse*int64, dense_inputs: dense_types) -> "
         "(output_values: out_values_type, output_row_splits: out_row_splits_type); "
         "Nsparse: int >= 0; input_order: string; hashed_output: bool; num_buckets: int >= 0; "
         "hash_key: int; ragged_values_types: list({int64, string}) >= 0; "
         "ragged_splits_types: list({index}) >= 0; sparse_values_types: list({int64, string}) >= "
         "0; "
         "dense_types: list({int64, string}) >= 0; out_values_type: {int64, string}; "
         "out_row_splits_type: {index}")
      .Cpu([](Call& c) { JoinOrHash(c, c.output_type(0)); });
}

}  // namespace headrace
