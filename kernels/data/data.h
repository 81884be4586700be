#pragma once

namespace headrace {

class OpTable;

void DefineDataOps(OpTable& ops);

// The parts of the family.
void DefineBatchDatasets(OpTable& ops);
void DefineCacheDatasets(OpTable& ops);
void DefineCsvDatasets(OpTable& ops);
void DefineDatasetConsumers(OpTable& ops);
void DefineDistributionOps(OpTable& ops);
void DefineExampleDatasets(OpTable& ops);
void DefineFileDatasets(OpTable& ops);
void DefineInterleaveDatasets(OpTable& ops);
void DefineIteratorOps(OpTable& ops);
void DefineJoinDatasets(OpTable& ops);
void DefineMapDatasets(OpTable& ops);
void DefineMultiDeviceIteratorOps(OpTable& ops);
void DefineRandomDatasets(OpTable& ops);
void DefineRebatchDatasets(OpTable& ops);
void DefineReducerDatasets(OpTable& ops);
void DefineSequenceDatasets(OpTable& ops);
void DefineSourceDatasets(OpTable& ops);
void DefineSparseBatchDatasets(OpTable& ops);
void DefineTuningDatasets(OpTable& ops);
void DefineWindowDatasets(OpTable& ops);

}  // namespace headrace
