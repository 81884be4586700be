// The derivatives of single ops, for SymbolicGradient.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "server/graph/builder.h"

namespace headrace {

// Where the nodes of a gradient go.
struct GradientSite {
  GraphBuilder& builder;
  Site site;
};

// A tensor of the graph under construction. A default one stands for "no gradient".
class Expr {
 public:
  Expr() = default;
  Expr(GradientSite& site, Endpoint endpoint) : site_(&site), endpoint_(endpoint) {}

  bool present() const { return site_ != nullptr; }
  Endpoint endpoint() const { return endpoint_; }
  DType dtype() const { return site_->builder.graph().TypeOf(endpoint_).dtype; }
  // Another output of the same node.
  Expr output(int index) const { return {*site_, {endpoint_.node, index}}; }
  // A constant at the same site.
  Expr Constant(Tensor value) const;

  // Adds a node, and returns its first output. Type and count attrs follow from the inputs.
  friend Expr Op(std::string_view op, const std::vector<Expr>& inputs, Attrs attrs);

 private:
  GradientSite* site_ = nullptr;
  Endpoint endpoint_;
};
Expr Op(std::string_view op, const std::vector<Expr>& inputs, Attrs attrs = {});

// A forward node: its inputs x, its first output y, and the gradient of each output.
struct Forward {
  const NodeInfo& node;
  std::vector<Expr> x;
  Expr y;
  std::vector<Expr> dys;
  Expr dy;  // dys[0]
};

// Returns the gradients of the first inputs. Those that it leaves out have none.
using GradientRule = std::function<std::vector<Expr>(const Forward&)>;

// Null if the op has no rule.
const GradientRule* FindGradientRule(std::string_view op);

}  // namespace headrace
