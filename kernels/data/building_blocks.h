// Datasets that more than one op is made from.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "kernels/data/dataset.h"

namespace headrace {

// Yields elements that are in memory already.
DatasetPtr ListedDataset(ElementSpec spec, std::vector<Element> elements);

// Forever if `count` is negative.
DatasetPtr RepeatedDataset(const Call& c, const DatasetPtr& input, int64_t count);

// Reads the op's inputs batch_size and, if it has that, drop_remainder, which comes last.
DatasetPtr BatchedDataset(const Call& c, const DatasetPtr& input);

}  // namespace headrace
