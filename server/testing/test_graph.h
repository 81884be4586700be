#pragma once

#include <functional>
#include <string>
#include <vector>

#include "kernels/core/op_table.h"
#include "protos/graph.pb.h"
#include "server/graph/placer.h"

namespace headrace {

// Every built-in op.
const OpTable& TestOps();

// One output of a node that a TestGraph has made.
struct Out {
  std::string node;
  std::string tensor;  // As an input or a fetch spells it.
  DType dtype = DType::kInvalid;
};
using Outs = std::vector<Out>;

// Writes GraphDefs as a client would.
class TestGraph {
 public:
  // The device of the nodes added from now on, fixed or chosen for each.
  TestGraph& On(const std::string& device);
  void PlaceWith(std::function<std::string()> choose) { choose_device_ = std::move(choose); }

  // The attr "T" is the first input's dtype unless given. A node without outputs gives one Out,
  // which serves as a control input or a target.
  Outs Add(std::string_view op, const Outs& inputs, Attrs attrs = {}, const Outs& controls = {});
  Out Op(std::string_view op, const Outs& inputs, Attrs attrs = {}, const Outs& controls = {}) {
    return Add(op, inputs, std::move(attrs), controls)[0];
  }
  Out Const(const Tensor& value, const Outs& controls = {});
  Out Int(int64_t value, const Outs& controls = {}) {
    return Const(Tensor::Scalar(value), controls);
  }
  Out Placeholder(DType dtype = DType::kInt64) { return Op("Placeholder", {}, {{"dtype", dtype}}); }
  // Makes `next`, through a NextIteration, the second input of `merge`.
  void CloseLoop(const Out& merge, const Out& next);

  // Adds a function whose arguments have the dtypes of `like`. Its body may use only those.
  FuncRef Function(const Outs& like, const std::function<Outs(const Outs&)>& body);
  Outs Call(const FuncRef& function, const Outs& args, const std::vector<DType>& result_types);

  // The nodes added since the last call, with the whole library.
  pb::GraphDef Take();

 private:
  pb::GraphDef graph_;
  pb::FunctionDef* function_ = nullptr;  // The one being written.
  std::function<std::string()> choose_device_ = [] { return ""; };
  int next_name_ = 0;
};

std::vector<DType> DTypesOf(const Outs& outs);

// The tasks /job:worker/task:0 and on, each with two CPUs.
class FakeCatalog final : public DeviceCatalog {
 public:
  explicit FakeCatalog(int num_tasks);
  const std::vector<DeviceName>& tasks() const override { return tasks_; }
  std::span<const DeviceInfo> DevicesOf(int task) override;
  bool contacted(int task) const { return contacted_[task]; }

 private:
  std::vector<DeviceName> tasks_;
  std::vector<DeviceInfo> devices_;
  std::vector<bool> contacted_;
};

}  // namespace headrace
