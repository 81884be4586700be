// Watching a step: copies of the outputs of the nodes that the plan has tagged.
#pragma once

#include <memory>
#include <string>

#include "server/exec/observer.h"

namespace headrace {
namespace pb {
class WatchOptions;
class WatchResult;
}  // namespace pb

// Keeps outputs until the next would pass the options' size. Values that cannot leave a process,
// such as datasets, are left out. `bound` must outlive it.
std::unique_ptr<Observer> NewWatch(const BoundGraph& bound, std::string device,
                                   const pb::WatchOptions& options);

// Makes one result of what several devices have kept. A constant or a feed may have been copied to
// each of them, and their sum may be over the size.
void TrimWatchResult(const pb::WatchOptions& options, pb::WatchResult& result);

}  // namespace headrace
