// Datasets that more than one op is made from.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "kernels/data/dataset.h"

namespace headrace {

// Yields elements that are in memory already.
DatasetPtr ListedDataset(ElementSpec spec, std::vector<Element> elements);

// Forever if `count` is negative.
DatasetPtr RepeatedDataset(const Call& c, const DatasetPtr& input, int64_t count);

// Every `shards`th element, from `index` on. With `require_non_empty`, a pass fails at its end if
// it found elements for this shard but not for all.
DatasetPtr ShardedDataset(const DatasetPtr& input, int64_t shards, int64_t index,
                          bool require_non_empty);
// The kind of a dataset that only marks the place where AutoShardDataset is to shard.
inline constexpr std::string_view kShardHintKind = "ShardHintDataset";

// Cuts each batch into `parts` consecutive ones, of which the last may be shorter or empty.
DatasetPtr SplitBatchesDataset(ElementSpec spec, const DatasetPtr& input, int64_t parts);

// Reads the op's inputs batch_size and, if it has that, drop_remainder, which comes last.
DatasetPtr BatchedDataset(const Call& c, const DatasetPtr& input);

}  // namespace headrace
