// A serialized Example or SequenceExample, parsed for each kind of feature in turn.
#include "kernels/text/text.h"
#include "protos/example.pb.h"
#include "tests/fuzz/proto_mutator.h"
#include "tests/fuzz/reused_tester.h"

namespace headrace {
namespace {

Tensor Strings(const std::vector<std::string>& strings) { return Tensor::Vector(strings); }

void Parse(const Tensor& batch, const std::string& key, DType dtype, bool dense) {
  OpTester& tester = ReusedTester<DefineTextOps>();
  const Tensor none = Strings({}), dense_keys = dense ? Strings({key}) : none;
  const Tensor other_keys = dense ? none : Strings({key});
  const std::vector<DType> dense_types(dense, dtype), other_types(!dense, dtype);
  const std::vector<DType> splits(!dense, DType::kInt32);
  std::vector<Tensor> inputs = {batch, none, other_keys, dense_keys, other_keys};
  if (dense) inputs.push_back(Tensor::Zeros(dtype, {}));
  tester
      .Try("ParseExampleV2", inputs,
           {{"num_sparse", int{!dense}},
            {"sparse_types", other_types},
            {"ragged_value_types", other_types},
            {"ragged_split_types", splits},
            {"dense_shapes", std::vector(dense, PartialShape(std::vector<int64_t>{-1, 2}))}})
      .IgnoreError();
  inputs = {batch,      none,       none,
            dense_keys, none,       other_keys,
            dense_keys, other_keys, Tensor::Vector(std::vector(dense, true))};
  if (dense) inputs.push_back(Tensor::Zeros(dtype, {2}));
  tester
      .Try("ParseSequenceExampleV2", inputs,
           {{"context_dense_shapes", std::vector(dense, PartialShape(Shape{2}))},
            {"Nfeature_list_sparse", int{!dense}},
            {"Nfeature_list_dense", int{dense}},
            {"feature_list_sparse_types", other_types},
            {"feature_list_dense_types", dense_types},
            {"feature_list_dense_shapes", std::vector(dense, PartialShape(Shape{2}))},
            {"feature_list_ragged_value_types", other_types},
            {"feature_list_ragged_split_types", splits}})
      .IgnoreError();
}

// The input's length chooses what is asked for, which leaves all of its bytes to the example.
void Run(std::string_view input) {
  const DType dtype = std::array{DType::kString, DType::kFloat, DType::kInt64}[input.size() % 3];
  const Tensor batch = Strings({std::string(input), "", std::string(input)});
  Parse(batch, std::string(Name(dtype)), dtype, input.size() % 2 == 0);
}

std::string Field(char number, std::string_view value) {
  return std::string{static_cast<char>(number << 3 | 2), static_cast<char>(value.size())}.append(
      value);
}

std::vector<std::string> Seeds() {
  pb::Example example;
  auto& features = *example.mutable_features()->mutable_feature();
  for (const int i : {1, 300}) {
    features["string"].mutable_bytes_list()->add_value(absl::StrCat(i));
    features["float"].mutable_float_list()->add_value(static_cast<float>(i));
    features["int64"].mutable_int64_list()->add_value(i);
  }
  std::string lists;
  for (const auto& [key, feature] : features) {
    const std::string step = Field(1, feature.SerializeAsString());
    lists += Field(1, Field(1, key) + Field(2, step + step));
  }
  std::vector<std::string> seeds(6, example.SerializeAsString() + Field(2, lists));
  for (size_t padding = 0; padding < seeds.size(); ++padding) {
    seeds[padding] += Field(9, std::string(padding, ' '));
  }
  return seeds;
}

void Mutate(std::string& input, Dice& dice) {
  dice.OneIn(4) ? MutateSerialized<pb::Example>(input, dice) : MutateBytes(input);
}

}  // namespace

FuzzTarget Target() { return {Run, Seeds, Mutate}; }

}  // namespace headrace
