// The stacks in which a loop keeps values for its gradient.
#include "kernels/core/op_table.h"
#include "kernels/list/op_groups.h"
#include "kernels/list/step_resource.h"
#include "kernels/queue/spellings.h"

namespace headrace {
namespace {

class TensorStack final : public Resource {
 public:
  static constexpr std::string_view kTypeName = "stack";

  // A negative `max_size` means no limit.
  TensorStack(DType dtype, int64_t max_size) : dtype_(dtype), max_size_(max_size) {}

  void Push(const Tensor& element) {
    const std::scoped_lock lock(mutex_);
    RequireUsableAs(element.dtype());
    Require(max_size_ < 0 || std::ssize(elements_) < max_size_,
            "The stack overflowed its max_size of ", max_size_);
    elements_.push_back(element);
  }

  Tensor Pop(DType dtype) {
    const std::scoped_lock lock(mutex_);
    RequireUsableAs(dtype);
    Require(!elements_.empty(), "Cannot pop from an empty stack");
    Tensor element = std::move(elements_.back());
    elements_.pop_back();
    return element;
  }

  void Close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    elements_.clear();
  }

 private:
  void RequireUsableAs(DType dtype) const {
    Require(!closed_, "The stack has already been closed");
    Require(dtype == dtype_, "The stack holds ", dtype_, " but is used as a stack of ", dtype);
  }

  const DType dtype_;
  const int64_t max_size_;
  std::mutex mutex_;
  bool closed_ = false;
  std::vector<Tensor> elements_;
};

void CreateStack(Call& c) {
  const int64_t max_size = c.num_inputs() > 0 ? c.Scalar<int32_t>(0) : -1;
  OutputStepResource<TensorStack>(c, ResourceManager::PrivateName(c.node().name), [&] {
    return std::make_shared<TensorStack>(c.attr<DType>("elem_type"), max_size);
  });
}

}  // namespace

void DefineStackOps(OpTable& ops) {
  for (const char* start :
       {"Stack() -> (handle: ref string)", "StackV2(max_size: int32) -> (handle: resource)"}) {
    ops.Define(absl::StrCat(start, "; elem_type: type; stack_name: string = ''"))
        .Stateful()
        .Trivial()
        .Cpu(CreateStack);
  }
  const auto define = [&](std::string_view name, std::string_view rest, KernelFunction kernel) {
    DefineBothSpellings(ops, name, absl::StrCat(name, "V2"), rest,
                        [&](OpBuilder op) { op.Trivial().Cpu(kernel); });
  };
  define("StackPush", ", elem: T) -> (output: T); T: type; swap_memory: bool = false", [](Call& c) {
    LookUpResource<TensorStack>(c, 0)->Push(c.input(1));
    c.set_output(0, c.TakeInput(1));
  });
  define("StackPop", ") -> (elem: elem_type); elem_type: type", [](Call& c) {
    c.set_output(0, LookUpResource<TensorStack>(c, 0)->Pop(c.output_type(0)));
  });
  define("StackClose", ") -> ()", [](Call& c) { LookUpResource<TensorStack>(c, 0)->Close(); });
}

}  // namespace headrace
