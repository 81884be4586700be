#pragma once

namespace headrace {

class OpTable;

// The ops that hold a graph together: sources, control flow, calls and diagnostics.
void DefineControlOps(OpTable& ops);

void DefineSources(OpTable& ops);
void DefineForwarding(OpTable& ops);
void DefineDataflow(OpTable& ops);
void DefineCalls(OpTable& ops);
void DefineDiagnostics(OpTable& ops);

}  // namespace headrace
