#include "kernels/data/data.h"

namespace headrace {

void DefineDataOps(OpTable& ops) {
  DefineBatchDatasets(ops);
  DefineCacheDatasets(ops);
  DefineCsvDatasets(ops);
  DefineDatasetConsumers(ops);
  DefineFileDatasets(ops);
  DefineInterleaveDatasets(ops);
  DefineIteratorOps(ops);
  DefineJoinDatasets(ops);
  DefineMapDatasets(ops);
  DefineRandomDatasets(ops);
  DefineSequenceDatasets(ops);
  DefineSourceDatasets(ops);
  DefineTuningDatasets(ops);
  DefineWindowDatasets(ops);
}

}  // namespace headrace
