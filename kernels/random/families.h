// The files of this package that define ops.
#pragma once

namespace headrace {

class OpTable;

void DefineBoundedNormalOps(OpTable& ops);
void DefineCandidateSamplingOps(OpTable& ops);
void DefineChoiceOps(OpTable& ops);
void DefineGeneratorStateOps(OpTable& ops);
void DefineParametricOps(OpTable& ops);
void DefineSeedingOps(OpTable& ops);
void DefineUniformAndNormalOps(OpTable& ops);

}  // namespace headrace
