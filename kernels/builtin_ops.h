#pragma once

namespace headrace {

class OpTable;

// Defines every op that Headrace has kernels for.
void DefineBuiltinOps(OpTable& ops);

}  // namespace headrace
