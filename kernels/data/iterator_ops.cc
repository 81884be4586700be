// Ops that create, pull, name and save iterators.
#include "absl/strings/escaping.h"
#include "absl/strings/str_split.h"
#include "kernels/data/data.h"
#include "kernels/data/iterator_resource.h"
#include "kernels/io/monitor.h"
#include "kernels/list/optional.h"
#include "kernels/queue/resource_kernel.h"

namespace headrace {
namespace {

class NamedIterator final : public ResourceKernel<IteratorResource> {
 public:
  explicit NamedIterator(const NodeInfo& node)
      : ResourceKernel(node), spec_(ElementSpec::Of(node)) {}

 private:
  std::shared_ptr<IteratorResource> Create(Call& /*call*/,
                                           const ResourceHandle& /*handle*/) override {
    return std::make_shared<IteratorResource>(spec_);
  }
  void Verify(IteratorResource& iterator) override { spec_.RequireCompatible(iterator.spec()); }

  const ElementSpec spec_;
};

// Every step that pulls runs this too, so it leaves the calling thread only until it has succeeded.
class OneShotIterator final : public AsyncKernel {
 public:
  explicit OneShotIterator(const NodeInfo& node) : name_(node), spec_(ElementSpec::Of(node)) {}

  void Start(Call& c, Done done) override {
    const ResourceHandle& handle = name_.Resolve(c.context());
    auto iterator = c.context().resources->GetOrCreate<IteratorResource>(
        handle, [&] { return std::make_shared<IteratorResource>(spec_); });
    spec_.RequireCompatible(iterator->spec());
    c.set_output(0, name_.output());
    if (iterator->initialized()) return done(absl::OkStatus());
    c.context().device->blocking_pool().Schedule(
        [this, &c, iterator = std::move(iterator), done = std::move(done)]() mutable {
          done(Catch([&] { Initialize(c, *iterator); }));
        });
  }

 private:
  // The factory runs once, even if it fails.
  void Initialize(const Call& c, IteratorResource& iterator) {
    const Context& context = c.context();
    const Turnstile::Turn turn(turnstile_, *context.cancellation);
    if (failure_.ok() && !iterator.initialized()) {
      failure_ = CatchElementError(context, [&] {
        const Element results =
            context.functions->Instantiate(c.attr<FuncRef>("dataset_factory"))->Run(context, {});
        Require(results.size() == 1, "dataset_factory must return one dataset");
        iterator.Initialize(context, *DatasetIn(results[0]));
      });
    }
    ThrowIfError(failure_);
  }

  ResourceName name_;
  const ElementSpec spec_;
  Turnstile turnstile_;  // Guards `failure_`.
  absl::Status failure_;
};

// The iterator lives as long as its handle.
void AnonymousIterator(Call& c) {
  ResourceHandle handle =
      c.context().resources->MakeHandle("", ResourceManager::PrivateName(c.node().name));
  handle.owned = std::make_shared<IteratorResource>(ElementSpec::Of(c.node()));
  c.set_output(0, HandleTensor(std::move(handle)));
  if (c.num_outputs() > 1) c.Allocate(1, {});
}

// The first version's iterator lives until DestroyResourceOp, since copy_to_device keeps nothing
// but its string handle.
void UnownedIterator(Call& c) {
  ResourceManager& resources = *c.context().resources;
  ResourceHandle handle = resources.MakeHandle("", ResourceManager::PrivateName(c.node().name));
  resources.GetOrCreate<IteratorResource>(
      handle, [&] { return std::make_shared<IteratorResource>(ElementSpec::Of(c.node())); });
  c.set_output(0, HandleTensor(std::move(handle)));
}

void DeleteIterator(Call& c) { c.context().resources->Remove(HandleOf(c.input(0))); }

void MakeIterator(Call& c) {
  c.resource<IteratorResource>(1)->Initialize(c.context(), *DatasetIn(c.input(0)));
}

template <bool kOptional>
class GetNext final : public Kernel {
 public:
  explicit GetNext(const NodeInfo& node) : spec_(ElementSpec::Of(node)) {}

  void Compute(Call& c) override {
    Element element;
    const bool present = c.resource<IteratorResource>(0)->Next(c.context(), element);
    if (present) spec_.RequireFits(element);
    if (kOptional) {
      return c.set_output(0, OptionalTensor(present ? std::optional(element) : std::nullopt));
    }
    if (!present) Fail(Code::kOutOfRange, "End of sequence");
    for (int i = 0; i < c.num_outputs(); ++i) c.set_output(i, std::move(element[i]));
  }

 private:
  const ElementSpec spec_;
};

// Lets a string handle find an anonymous iterator without keeping it alive.
struct IteratorAlias final : Resource {
  static constexpr std::string_view kTypeName = "iterator";
  std::weak_ptr<Resource> target;
};

constexpr std::string_view kNamedMark = "iterator";
constexpr std::string_view kAnonymousMark = "anonymous iterator";

// The string has a line each for a mark, the device, the container and the name.
void ToStringHandle(Call& c) {
  c.input(0).RequireRank(0, "resource_handle");
  c.resource<IteratorResource>(0);
  ResourceHandle handle = HandleOf(c.input(0));
  const std::shared_ptr<Resource> owned = std::move(handle.owned);
  if (owned != nullptr) {
    c.context().resources->GetOrCreate<IteratorAlias>(handle, [&] {
      auto alias = std::make_shared<IteratorAlias>();
      alias->target = owned;
      return alias;
    });
  }
  c.output<std::string>(0)[0] =
      absl::StrCat(owned != nullptr ? kAnonymousMark : kNamedMark, "\n", handle.device, "\n",
                   handle.container, "\n", handle.name);
}

void FromStringHandle(Call& c) {
  const std::string& text = c.Scalar<std::string>(0);
  const std::vector<std::string> lines = absl::StrSplit(text, absl::MaxSplits('\n', 3));
  Require(lines.size() == 4 && (lines[0] == kNamedMark || lines[0] == kAnonymousMark), "'",
          absl::CHexEscape(text.substr(0, 100)), "' is not an iterator's string handle");
  ResourceManager& resources = *c.context().resources;
  ResourceHandle handle = resources.MakeHandle(lines[2], lines[3]);
  handle.device = lines[1];
  if (lines[0] == kAnonymousMark) {
    handle.owned = resources.Get<IteratorAlias>(handle)->target.lock();
    if (handle.owned == nullptr) Fail(Code::kNotFound, "The iterator has been deleted");
  }
  ElementSpec::Of(c.node()).RequireCompatible(resources.Get<IteratorResource>(handle)->spec());
  c.set_output(0, HandleTensor(std::move(handle)));
}

void GetDevice(Call& c) { c.output<std::string>(0)[0] = HandleOf(c.input(0)).device; }

void Serialize(Call& c) {
  constexpr int64_t kFailOnExternalState = 2;
  const bool strict = c.attr<int64_t>("external_state_policy") == kFailOnExternalState;
  c.input(0).RequireRank(0, "resource_handle");
  c.Allocate<Variant>(0, {1})[0] = c.resource<IteratorResource>(0)->Save(c.context(), strict);
}

void Deserialize(Call& c) {
  Require(c.input(1).num_elements() > 0, "The saved iterator state is empty");
  c.resource<IteratorResource>(0)->Restore(c.context(), c.input<Variant>(1)[0]);
}

}  // namespace

void DefineIteratorOps(OpTable& ops) {
  const auto define = [&](const auto&... pieces) {
    return DefineDataOp(ops, absl::StrCat(pieces...)).Stateful();
  };
  for (const std::string_view version : {"", "V2"}) {
    define("Iterator", version,
           "() -> (handle: resource); shared_name: string; container: string; $spec")
        .CpuClass<NamedIterator>();
    define("IteratorFromStringHandle", version,
           "(string_handle: string) -> (resource_handle: resource);"
           " output_types: list(type) >= 0 = []; output_shapes: list(shape) >= 0 = []")
        .Cpu(FromStringHandle);
  }
  define(
      "OneShotIterator() -> (handle: resource); dataset_factory: func; $spec;"
      " container: string = ''; shared_name: string = ''")
      .CpuClass<OneShotIterator>();
  define("AnonymousIterator() -> (handle: resource); $spec").Cpu(UnownedIterator);
  for (const std::string_view rest :
       {"V2() -> (handle: resource, deleter: variant)", "V3() -> (handle: resource)"}) {
    define("AnonymousIterator", rest, "; $spec").Cpu(AnonymousIterator);
  }
  define("DeleteIterator(handle: resource, deleter: variant) -> ()").Cpu(DeleteIterator);
  define("MakeIterator(dataset: variant, iterator: resource) -> ()").Blocking().Cpu(MakeIterator);
  for (const std::string_view name : {"IteratorGetNext", "IteratorGetNextSync"}) {
    define(name, "(iterator: resource) -> (components: output_types); $spec")
        .Blocking()
        .CpuClass<GetNext<false>>();
  }
  define("IteratorGetNextAsOptional(iterator: resource) -> (optional: variant); $spec")
      .Blocking()
      .CpuClass<GetNext<true>>();
  define("IteratorToStringHandle(resource_handle: resource) -> (string_handle: string)")
      .Shape(kScalars)
      .Cpu(ToStringHandle);
  for (const std::string_view name : {"IteratorGetDevice", "ExperimentalIteratorGetDevice"}) {
    define(name, "(resource: resource) -> (device: string)").Shape(kScalars).Cpu(GetDevice);
  }
  define(
      "SerializeIterator(resource_handle: resource) -> (serialized: variant);"
      " external_state_policy: int = 0")
      .Blocking()
      .Cpu(Serialize);
  define("DeserializeIterator(resource_handle: resource, serialized: variant) -> ()")
      .Blocking()
      .Cpu(Deserialize);
}

}  // namespace headrace
