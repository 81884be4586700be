// A checkpoint's index file, and how a checkpoint's files are put in place.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "protos/checkpoint.pb.h"

namespace headrace {

// By key. The empty key belongs to the header, and is never among them.
using IndexEntries = std::map<std::string, pb::BundleEntryProto, std::less<>>;

struct CheckpointIndex {
  int num_shards = 0;
  IndexEntries entries;
};

std::string IndexPath(std::string_view prefix);
std::string ShardPath(std::string_view prefix, int shard, int num_shards);

// Throws NOT_FOUND if there is none, and DATA_LOSS if it is damaged.
CheckpointIndex ReadIndex(const std::string& prefix);

// Moves the files `shards`, which must be synced, under `prefix` and writes their index. Wherever
// this stops, the prefix holds either the checkpoint that it held before or the new one.
void PublishCheckpoint(const std::string& prefix, const std::vector<std::string>& shards,
                       const IndexEntries& entries);

}  // namespace headrace
