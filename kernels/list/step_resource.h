#pragma once

#include <memory>
#include <string>
#include <utility>

#include "kernels/queue/resource_kernel.h"

namespace headrace {

// Finds or creates a resource that ends with the step, and gives its handle as output 0. The handle
// also owns the resource, which spares each use in a loop the search by name.
template <typename T>
void OutputStepResource(Call& call, std::string name,
                        absl::FunctionRef<std::shared_ptr<T>()> create) {
  ResourceManager& resources = *call.context().step_resources;
  ResourceHandle handle = resources.MakeHandle(ResourceHandle::kStepContainer, std::move(name));
  handle.owned = resources.GetOrCreate<T>(handle, create);
  call.set_output(0, HandleForEdge(handle, call.node().outputs[0]));
}

}  // namespace headrace
