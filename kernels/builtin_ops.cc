#include "kernels/builtin_ops.h"

#include "kernels/array/array.h"
#include "kernels/audio/audio.h"
#include "kernels/checkpoint/checkpoint.h"
#include "kernels/control/control.h"
#include "kernels/data/data.h"
#include "kernels/eager/eager.h"
#include "kernels/fused/fused.h"
#include "kernels/image/image.h"
#include "kernels/io/io.h"
#include "kernels/linalg/linalg.h"
#include "kernels/list/list.h"
#include "kernels/lookup/lookup.h"
#include "kernels/math/math.h"
#include "kernels/nn/nn.h"
#include "kernels/queue/queue.h"
#include "kernels/random/random.h"
#include "kernels/sparse/sparse.h"
#include "kernels/state/state.h"
#include "kernels/summary/summary.h"
#include "kernels/text/text.h"

namespace headrace {

void DefineBuiltinOps(OpTable& ops) {
  DefineArrayOps(ops);
  DefineAudioOps(ops);
  DefineCheckpointOps(ops);
  DefineControlOps(ops);
  DefineDataOps(ops);
  DefineEagerOps(ops);
  DefineFusedOps(ops);
  DefineImageOps(ops);
  DefineIoOps(ops);
  DefineLinalgOps(ops);
  DefineListOps(ops);
  DefineLookupOps(ops);
  DefineMathOps(ops);
  DefineNnOps(ops);
  DefineQueueOps(ops);
  DefineRandomOps(ops);
  DefineSparseOps(ops);
  DefineStateOps(ops);
  DefineSummaryOps(ops);
  DefineTextOps(ops);
}

}  // namespace headrace
