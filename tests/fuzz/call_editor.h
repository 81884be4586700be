#pragma once

#include <string>
#include <vector>

#include "kernels/core/op_table.h"
#include "protos/graph.pb.h"
#include "tests/fuzz/odd_values.h"

namespace headrace {

// Writes and changes the graphs that RunCalls takes, and keeps their edges well typed. If a method
// throws, the graph is still fit to run.
class CallEditor {
 public:
  CallEditor(pb::GraphDef& graph, Dice& dice) : graph_(graph), dice_(dice), theme_(dice) {}

  // Adds a call, with constants and other calls for its inputs. A dataset also gets an iterator,
  // which is read, saved and restored.
  void AddCall(const OpDef& op);
  // Makes one change. The graph must have a call.
  void Mutate();

 private:
  pb::NodeDef& AddNode(std::string_view op, const std::vector<std::string>& inputs = {});
  std::string AddConstant(const Tensor& value);
  pb::NodeDef* Find(const std::string& input);
  // Gives the node the attrs and inputs that it lacks, and replaces inputs of the wrong dtype.
  void Complete(pb::NodeDef& node, int depth);
  std::string NewInput(const pb::NodeDef& node, const ArgDef& arg, EdgeType type, int depth);
  void Iterate(const pb::NodeDef& dataset);

  void ChangeInput(pb::NodeDef& node);
  void ChangeAttr(pb::NodeDef& node);
  void ChangeSizes();
  void DropUnusedConstants();

  pb::GraphDef& graph_;
  Dice& dice_;
  Theme theme_;
};

}  // namespace headrace
