#include "kernels/data/data.h"

namespace headrace {

void DefineDataOps(OpTable& ops) {
  DefineBatchDatasets(ops);
  DefineCacheDatasets(ops);
  DefineCsvDatasets(ops);
  DefineDatasetConsumers(ops);
  DefineDistributionOps(ops);
  DefineExampleDatasets(ops);
  DefineFileDatasets(ops);
  DefineInterleaveDatasets(ops);
  DefineIteratorOps(ops);
  DefineJoinDatasets(ops);
  DefineMapDatasets(ops);
  DefineMultiDeviceIteratorOps(ops);
  DefineRandomDatasets(ops);
  DefineRebatchDatasets(ops);
  DefineReducerDatasets(ops);
  DefineSequenceDatasets(ops);
  DefineSourceDatasets(ops);
  DefineSparseBatchDatasets(ops);
  DefineTuningDatasets(ops);
  DefineWindowDatasets(ops);
}

}  // namespace headrace
