#include "server/graph/gradient.h"

#include <algorithm>
#include <map>

#include "server/graph/gradient_rules.h"

namespace headrace {
namespace {

// The gradient of a resource is that of the float variable behind it.
DType GradientType(DType dtype) { return dtype == DType::kResource ? DType::kFloat : dtype; }

class Backprop {
 public:
  Backprop(GraphBuilder& builder, const Site& site)
      : graph_(builder.graph()), site_{builder, site} {}

  void AddTerm(Endpoint value, Endpoint gradient) {
    terms_[{value.node, value.output}].emplace_back(site_, gradient);
  }

  // Goes back through the nodes that depend on `xs`, and no others.
  void Run(const std::vector<Endpoint>& xs) {
    std::vector<int> order = TopologicalOrder(graph_);
    std::vector<bool> varies(graph_.size());
    for (const Endpoint x : xs) varies[x.node] = true;
    for (const int node : order) {
      for (const Endpoint input : graph_[node].inputs)
        varies[node] = varies[node] || varies[input.node];
    }
    std::ranges::reverse(order);
    for (const int node : order) {
      if (varies[node] && !graph_[node].inputs.empty()) Step(node);
    }
  }

  // The sum of its terms, or zeros.
  Expr GradientOf(Endpoint endpoint) {
    const std::vector<Expr>& terms = terms_[{endpoint.node, endpoint.output}];
    if (!terms.empty()) return terms.size() == 1 ? terms[0] : Op("AddN", terms);
    Expr value(site_, endpoint);
    if (value.dtype() == DType::kResource)
      value = Op("ReadVariableOp", {value}, {{"dtype", DType::kFloat}});
    return Op("ZerosLike", {value});
  }

 private:
  void Step(int index) {
    const auto first_term = terms_.lower_bound({index, 0});
    if (first_term == terms_.end() || first_term->first.first != index) return;
    const Node node = graph_[index];
    RequireImplemented(*node.info);
    Forward forward{.node = *node.info, .y = {site_, {index}}};
    for (const Endpoint input : node.inputs) forward.x.emplace_back(site_, input);
    for (int i = 0; i < std::ssize(node.info->outputs); ++i)
      forward.dys.push_back(GradientOf({index, i}));
    forward.dy = forward.dys[0];
    const GradientRule* rule = FindGradientRule(node.op());
    if (rule == nullptr && node.op() != "StatefulPartitionedCall") {
      FailAt(*node.info, Code::kNotFound, "No gradient is defined for the op ", node.op());
    }
    const std::vector<Expr> gradients = rule != nullptr ? (*rule)(forward) : CallGradients(forward);
    for (size_t i = 0; i < gradients.size(); ++i) {
      if (gradients[i].present()) AddTerm(node.inputs[i], gradients[i].endpoint());
    }
  }

  std::vector<Expr> CallGradients(const Forward& call) {
    std::vector<Endpoint> inputs;
    std::vector<DType> input_types;
    for (const auto* list : {&call.x, &call.dys}) {
      for (const Expr& value : *list) {
        inputs.push_back(value.endpoint());
        input_types.push_back(value.dtype());
      }
    }
    std::vector<DType> output_types(call.x.size());
    std::ranges::transform(call.x, output_types.begin(), GradientType, &Expr::dtype);
    const int node = site_.builder.Emit(
        site_.site.Inner("call"), "SymbolicGradient", inputs, {},
        {{"Tin", input_types}, {"Tout", output_types}, {"f", call.node.attr<FuncRef>("f")}});
    std::vector<Expr> gradients(call.x.size());
    for (int i = 0; i < std::ssize(gradients); ++i) gradients[i] = {site_, {node, i}};
    return gradients;
  }

  Graph& graph_;
  GradientSite site_;
  std::map<std::pair<int, int>, std::vector<Expr>> terms_;
};

}  // namespace

std::vector<Endpoint> AddGradients(GraphBuilder& builder, const Site& site,
                                   const std::vector<Endpoint>& xs, const std::vector<Endpoint>& ys,
                                   const std::vector<Endpoint>& dys) {
  Require(ys.size() == dys.size(), "The function has ", ys.size(), " results, but ", dys.size(),
          " gradients are given");
  Backprop backprop(builder, site);
  for (size_t i = 0; i < ys.size(); ++i) backprop.AddTerm(ys[i], dys[i]);
  backprop.Run(xs);
  std::vector<Endpoint> dxs;
  dxs.reserve(xs.size());
  for (const Endpoint x : xs) dxs.push_back(backprop.GradientOf(x).endpoint());
  return dxs;
}

}  // namespace headrace
