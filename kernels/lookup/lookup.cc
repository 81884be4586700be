#include "kernels/lookup/lookup.h"

#include "kernels/array/concat.h"
#include "kernels/core/op_table.h"
#include "kernels/data/dataset.h"
#include "kernels/lookup/dense_table.h"
#include "kernels/lookup/table.h"
#include "kernels/lookup/vocabulary.h"
#include "kernels/queue/resource_kernel.h"

namespace headrace {
namespace {

TableSpec SpecOf(const NodeInfo& node, bool is_mutable) {
  const bool of_tensors = node.attrs.Has("value_shape");
  TableSpec spec = {node.attr<DType>("key_dtype"), node.attr<DType>("value_dtype"),
                    of_tensors ? node.attr<PartialShape>("value_shape").ToShape() : Shape(),
                    is_mutable};
  const bool dense = node.attrs.Has("initial_num_buckets");
  Require(!of_tensors || spec.value_shape.rank() == 1 || (dense && spec.value_shape.rank() == 0),
          "The default value must be a vector, but has shape ", spec.value_shape);
  const bool simple = AnyType<Floats, Indices, bool, std::string>(
      [&]<typename T>() { return spec.value_dtype == kDTypeOf<T>; });
  Require(simple || (is_mutable && spec.value_dtype == DType::kVariant),
          "This table cannot have values of dtype ", spec.value_dtype);
  return spec;
}

enum class Kind : uint8_t { kImmutable, kMutable, kDense };

std::shared_ptr<Table> NewTable(const Call& c, Kind kind) {
  TableSpec spec = SpecOf(c.node(), kind != Kind::kImmutable);
  if (kind != Kind::kDense) return std::make_shared<LookupTable>(std::move(spec));
  spec.key_shape = c.input(0).shape();
  return std::make_shared<DenseTable>(
      std::move(spec),
      DenseTable::Options{.empty_key = c.input(0),
                          .deleted_key = c.num_inputs() > 1 ? c.input(1) : Tensor(),
                          .buckets = c.attr<int64_t>("initial_num_buckets"),
                          .max_load = c.attr<float>("max_load_factor")});
}

class NamedTable final : public ResourceKernel<Table> {
 public:
  NamedTable(const NodeInfo& node, Kind kind)
      : ResourceKernel(node), kind_(kind), spec_(SpecOf(node, kind != Kind::kImmutable)) {}

 private:
  std::shared_ptr<Table> Create(Call& c, const ResourceHandle& /*handle*/) override {
    return NewTable(c, kind_);
  }
  void Verify(Table& table) override {
    const TableSpec& actual = table.spec();
    Require(actual.key_dtype == spec_.key_dtype && actual.value_dtype == spec_.value_dtype,
            "The table of this name maps ", actual.key_dtype, " to ", actual.value_dtype, ", not ",
            spec_.key_dtype, " to ", spec_.value_dtype);
  }

  const Kind kind_;
  const TableSpec spec_;
};

template <Kind kKind>
std::unique_ptr<Kernel> MakeNamedTable(const NodeInfo& node) {
  return std::make_unique<NamedTable>(node, kKind);
}

// The table lives as long as its handle.
template <Kind kKind>
void AnonymousTable(Call& c) {
  ResourceHandle handle =
      c.context().resources->MakeHandle("", ResourceManager::PrivateName(c.node().name));
  handle.owned = NewTable(c, kKind);
  c.set_output(0, HandleTensor(std::move(handle)));
}

std::shared_ptr<Table> TableOf(const Call& c) { return LookUpResource<Table>(c, 0); }

std::shared_ptr<LookupTable> ImmutableTableOf(const Call& c) {
  auto table = std::dynamic_pointer_cast<LookupTable>(TableOf(c));
  Require(table != nullptr && !table->spec().is_mutable,
          "A mutable table has no initializer: insert or import instead");
  return table;
}

void Find(Call& c) {
  c.set_output(0, TableOf(c)->Find(c.input(1), c.input(2), c.context().device->pool()));
}
void Insert(Call& c) { TableOf(c)->Insert(c.input(1), c.input(2)); }
void Import(Call& c) { TableOf(c)->Import(c.input(1), c.input(2)); }
void Remove(Call& c) { TableOf(c)->Remove(c.input(1)); }
void Size(Call& c) { c.output<int64_t>(0)[0] = TableOf(c)->size(); }

void Export(Call& c) {
  const std::shared_ptr<Table> table = TableOf(c);
  const TableSpec& spec = table->spec();
  Require(c.output_type(0) == spec.key_dtype && c.output_type(1) == spec.value_dtype,
          "The table maps ", spec.key_dtype, " to ", spec.value_dtype, ", not ", c.output_type(0),
          " to ", c.output_type(1));
  table->Export(c.output(0), c.output(1));
}

void Initialize(Call& c) {
  c.input(1).RequireRank(1, "keys");
  ImmutableTableOf(c)->Import(c.input(1), c.input(2));
}

void InitializeFromTextFile(Call& c) {
  LoadVocabulary(c.Scalar<std::string>(1), c.node().attrs, *c.context().cancellation,
                 *ImmutableTableOf(c));
}

void InitializeFromDataset(Call& c) {
  const std::shared_ptr<LookupTable> table = ImmutableTableOf(c);
  if (table->initialized()) return;
  const ElementSpec pair = {{table->spec().key_dtype, table->spec().value_dtype},
                            {Shape(), Shape()}};
  Upstream input(DatasetIn(c.input(1)), c.context());
  Element keys, values;
  for (Element element; input.Next(c.context(), element);) {
    pair.RequireFits(element);
    keys.push_back(std::move(element[0]));
    values.push_back(std::move(element[1]));
  }
  if (keys.empty()) Fail(Code::kOutOfRange, "The dataset that should fill the table is empty");
  table->Import(Stack(keys, 0), Stack(values, 0));
}

template <Kind kKind>
void DefineTable(OpTable& ops, std::string_view name, std::string_view more_attrs = "") {
  const std::string types = absl::StrCat("key_dtype: type; value_dtype: type", more_attrs);
  const bool dense = kKind == Kind::kDense;
  const std::string_view older = dense ? "(empty_key: key_dtype)" : "()";
  const std::string_view newer = dense ? "(empty_key: key_dtype, deleted_key: key_dtype)" : "()";
  for (const std::string& rest : {absl::StrCat(older, " -> (table_handle: ref string)"),
                                  absl::StrCat("V2", newer, " -> (table_handle: resource)")}) {
    ops.Define(absl::StrCat(name, rest, "; container: string = ''; shared_name: string = '';",
                            " use_node_name_sharing: bool = false; ", types))
        .Stateful()
        .CpuFactory<Indices, std::string>(MakeNamedTable<kKind>, "key_dtype");
  }
  ops.Define(absl::StrCat("Anonymous", name, newer, " -> (table_handle: resource); ", types))
      .Stateful()
      .CpuFor<Indices, std::string>(AnonymousTable<kKind>, "key_dtype");
}

void DefineSpelling(OpTable& ops, bool v2) {
  const auto define = [&](std::string_view name, std::string_view rest) {
    OpBuilder op = ops.Define(
        absl::StrCat(name, v2 ? "V2(table_handle: resource" : "(table_handle: ref string", rest));
    return v2 ? op.Stateful() : op;
  };
  constexpr std::string_view kPairs = ", keys: Tin, values: Tout) -> (); Tin: type; Tout: type";
  define("LookupTableFind",
         ", keys: Tin, default_value: Tout) -> (values: Tout); Tin: type; Tout: type")
      .Cpu(Find);
  define("LookupTableInsert", kPairs).Cpu(Insert);
  define("LookupTableImport", kPairs).Cpu(Import);
  define("LookupTableSize", ") -> (size: int64)").Shape(kScalars).Cpu(Size);
  define("LookupTableExport", ") -> (keys: Tkeys, values: Tvalues); Tkeys: type; Tvalues: type")
      .Heavy()
      .Cpu(Export);
  define("InitializeTable", ", keys: Tkey, values: Tval) -> (); Tkey: type; Tval: type")
      .Cpu(Initialize);
  define("InitializeTableFromTextFile",
         ", filename: string) -> (); key_index: int >= -2; value_index: int >= -2;"
         " vocab_size: int >= -1 = -1; delimiter: string = '\t'; offset: int = 0")
      .Blocking()
      .Cpu(InitializeFromTextFile);
  if (v2) define("LookupTableRemove", ", keys: Tin) -> (); Tin: type").Cpu(Remove);
}

}  // namespace

void DefineLookupOps(OpTable& ops) {
  DefineTable<Kind::kImmutable>(ops, "HashTable");
  DefineTable<Kind::kMutable>(ops, "MutableHashTable");
  DefineTable<Kind::kMutable>(ops, "MutableHashTableOfTensors", "; value_shape: shape = []");
  DefineTable<Kind::kDense>(ops, "MutableDenseHashTable",
                            "; value_shape: shape = []; initial_num_buckets: int = 131072;"
                            " max_load_factor: float = 0.8");
  DefineSpelling(ops, /*v2=*/false);
  DefineSpelling(ops, /*v2=*/true);
  ops.Define("InitializeTableFromDataset(table_handle: resource, dataset: variant) -> ()")
      .Stateful()
      .Blocking()
      .Cpu(InitializeFromDataset);
}

}  // namespace headrace
