// What this process's control groups allow it, in either version of them. A limit on any group
// above its own counts too. Both are infinite if there is none.
#pragma once

namespace headrace {

double CgroupCpus();
double CgroupMemoryBytes();

}  // namespace headrace
