// Ops of the iterator through which tf.distribute feeds the replicas of one task.
#include "kernels/data/data.h"
#include "kernels/data/multi_device_iterator.h"
#include "kernels/queue/resource_kernel.h"

namespace headrace {
namespace {

std::shared_ptr<MultiDeviceIterator> NewIterator(const NodeInfo& node) {
  return std::make_shared<MultiDeviceIterator>(
      ElementSpec::Of(node), std::ssize(node.attr<std::vector<std::string>>("devices")));
}

void OutputOwner(Call& c, std::shared_ptr<MultiDeviceIterator> iterator) {
  ResourceHandle handle =
      c.context().resources->MakeHandle("", ResourceManager::PrivateName(c.node().name));
  handle.owned = std::move(iterator);
  c.set_output(0, HandleTensor(std::move(handle)));
}

// The iterator lives as long as its handle.
class AnonymousKernel final : public Kernel {
 public:
  void Compute(Call& c) override {
    OutputOwner(c, NewIterator(c.node()));
    if (c.num_outputs() > 1) c.Allocate(1, {});
  }
};

class NamedKernel final : public ResourceKernel<MultiDeviceIterator> {
 public:
  explicit NamedKernel(const NodeInfo& node) : ResourceKernel(node), spec_(ElementSpec::Of(node)) {}

 private:
  std::shared_ptr<MultiDeviceIterator> Create(Call& c, const ResourceHandle& /*handle*/) override {
    return NewIterator(c.node());
  }
  void Verify(MultiDeviceIterator& iterator) override { spec_.RequireCompatible(iterator.spec()); }

  const ElementSpec spec_;
};

std::unique_ptr<Kernel> NamedOrAnonymous(const NodeInfo& node) {
  if (IsAnonymous(node)) return std::make_unique<AnonymousKernel>();
  return std::make_unique<NamedKernel>(node);
}

// Nothing is read ahead, so max_buffer_size limits nothing.
void Initialize(Call& c) {
  c.input(2).RequireRank(0, "max_buffer_size");
  c.output<int64_t>(0)[0] =
      c.resource<MultiDeviceIterator>(1)->Initialize(c.context(), *DatasetIn(c.input(0)));
}

class NextFromShard final : public Kernel {
 public:
  explicit NextFromShard(const NodeInfo& node) : spec_(ElementSpec::Of(node)) {}

  void Compute(Call& c) override {
    Element element;
    if (!c.resource<MultiDeviceIterator>(0)->Next(c.context(), c.ScalarInt(1), c.ScalarInt(2),
                                                  element)) {
      Fail(Code::kOutOfRange, "End of sequence");
    }
    spec_.RequireFits(element);
    for (int i = 0; i < c.num_outputs(); ++i) c.set_output(i, std::move(element[i]));
  }

 private:
  const ElementSpec spec_;
};

void ToStringHandle(Call& c) {
  c.input(0).RequireRank(0, "multi_device_iterator");
  c.output<std::string>(0)[0] = c.resource<MultiDeviceIterator>(0)->Publish();
}

void FromStringHandle(Call& c) {
  auto iterator = MultiDeviceIterator::Published(c.Scalar<std::string>(0));
  ElementSpec::Of(c.node()).RequireCompatible(iterator->spec());
  OutputOwner(c, std::move(iterator));
}

void Delete(Call& c) { c.context().resources->Remove(HandleOf(c.input(0))); }

}  // namespace

void DefineMultiDeviceIteratorOps(OpTable& ops) {
  const auto define = [&](std::string_view signature) {
    return DefineDataOp(ops, signature).Stateful();
  };
  define(
      "MultiDeviceIterator() -> (handle: resource); devices: list(string) >= 1;"
      " shared_name: string; container: string; $spec")
      .CpuFactory(NamedOrAnonymous);
  for (const std::string_view rest :
       {"() -> (handle: resource, deleter: variant)", "V3() -> (handle: resource)"}) {
    define(
        absl::StrCat("AnonymousMultiDeviceIterator", rest, "; devices: list(string) >= 1; $spec"))
        .CpuClass<AnonymousKernel>();
  }
  define(
      "MultiDeviceIteratorInit(dataset: variant, multi_device_iterator: resource,"
      " max_buffer_size: int64) -> (incarnation_id: int64)")
      .Shape(kScalars)
      .Blocking()
      .Cpu(Initialize);
  define(
      "MultiDeviceIteratorGetNextFromShard(multi_device_iterator: resource, shard_num: int32,"
      " incarnation_id: int64) -> (components: output_types); $spec")
      .Blocking()
      .CpuClass<NextFromShard>();
  define(
      "MultiDeviceIteratorToStringHandle(multi_device_iterator: resource)"
      " -> (string_handle: string)")
      .Shape(kScalars)
      .Cpu(ToStringHandle);
  define(
      "MultiDeviceIteratorFromStringHandle(string_handle: string)"
      " -> (multi_device_iterator: resource); output_types: list(type) >= 0 = [];"
      " output_shapes: list(shape) >= 0 = []")
      .Cpu(FromStringHandle);
  define(
      "DeleteMultiDeviceIterator(multi_device_iterator: resource, iterators: N*resource,"
      " deleter: variant) -> (); N: int >= 0")
      .Cpu(Delete);
}

}  // namespace headrace
