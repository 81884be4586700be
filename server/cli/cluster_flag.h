// The ways in which a user describes a cluster. All throw INVALID_ARGUMENT.
#pragma once

#include <string>
#include <string_view>

#include "nlohmann/json.hpp"
#include "server/master/cluster_spec.h"

namespace headrace {

nlohmann::json ParseObject(std::string_view text);
int ParseIndex(const nlohmann::json& value);

// Each job is a list of addresses, or an object from task indices to addresses.
ClusterSpec ClusterFromJson(const nlohmann::json& jobs);
// That JSON, a file of it, or a list like "ps=host:1;worker=host:2,host:3".
ClusterSpec ClusterFromFlag(const std::string& value);

}  // namespace headrace
