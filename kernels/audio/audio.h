#pragma once

namespace headrace {

class OpTable;

void DefineAudioOps(OpTable& ops);

}  // namespace headrace
