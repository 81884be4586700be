#include "kernels/data/iterator_resource.h"

#include "kernels/data/pass_functions.h"
#include "kernels/data/seeds.h"
#include "kernels/io/monitor.h"

namespace headrace {
namespace {

// A copy as a tree, in which each shuffle that may start afresh does so.
DatasetPtr Unshared(const Dataset& dataset) {
  auto copy = std::make_shared<Dataset>(dataset);
  for (DatasetPtr& input : copy->inputs) input = Unshared(*input);
  if (copy->seeds != nullptr && !copy->seeds_outlive_iterators) {
    copy->seeds = copy->seeds->Restarted();
  }
  return copy;
}

// Reaches the shuffles that have no iterator at the moment.
void TransferSeeds(const Dataset& dataset, Archive& archive) {
  if (dataset.seeds != nullptr) dataset.seeds->Transfer(archive);
  for (const DatasetPtr& input : dataset.inputs) TransferSeeds(*input, archive);
}

}  // namespace

struct IteratorResource::Pass {
  Pass(const Context& context, const Dataset& original, std::shared_ptr<FunctionRunner> session)
      : session(std::move(session)),
        functions(std::make_shared<PassFunctions>(this->session)),
        dataset(Unshared(original)),
        root(dataset, Adopt(context)) {}

  Context Adopt(Context context) const {
    context.functions = functions;
    return context;
  }
  void Transfer(Archive& archive) {
    root.Transfer(archive);
    TransferSeeds(*dataset, archive);
  }

  const std::shared_ptr<FunctionRunner> session;
  const std::shared_ptr<FunctionRunner> functions;
  const DatasetPtr dataset;
  Turnstile turnstile;  // Guards `root`.
  Upstream root;
};

void IteratorResource::Initialize(const Context& context, const Dataset& dataset) {
  spec_.RequireCompatible(dataset.spec);
  Replace(std::make_shared<Pass>(context, dataset, context.functions));
}

bool IteratorResource::initialized() {
  const std::scoped_lock lock(mutex_);
  return pass_ != nullptr;
}

bool IteratorResource::Next(const Context& context, Element& out) {
  const std::shared_ptr<Pass> pass = Current();
  const Turnstile::Turn turn(pass->turnstile, *context.cancellation);
  try {
    return pass->root.Next(pass->Adopt(context), out);
  } catch (const Error& error) {
    // The client would take it for the end.
    if (!absl::IsOutOfRange(error.status()) || context.cancellation->cancelled()) throw;
    Fail(Code::kInternal, "A function that may not end its dataset reported OUT_OF_RANGE: ",
         error.status().message());
  }
}

Variant IteratorResource::Save(const Context& context, bool strict) {
  const std::shared_ptr<Pass> pass = Current();
  const Turnstile::Turn turn(pass->turnstile, *context.cancellation);
  Archive archive(context, strict);
  pass->Transfer(archive);
  return archive.Finish();
}

void IteratorResource::Restore(const Context& context, const Variant& saved) {
  const std::shared_ptr<Pass> previous = Current();
  auto pass = std::make_shared<Pass>(context, *previous->dataset, previous->session);
  const Context adopted = pass->Adopt(context);
  Archive archive(adopted, saved);
  pass->Transfer(archive);
  Replace(std::move(pass));
}

std::shared_ptr<IteratorResource::Pass> IteratorResource::Current() {
  const std::scoped_lock lock(mutex_);
  if (pass_ == nullptr) {
    Fail(Code::kFailedPrecondition,
         "The iterator has not been initialized. Run its initializer before using it");
  }
  return pass_;
}

// The previous pass is destroyed with `pass`, outside the lock.
void IteratorResource::Replace(std::shared_ptr<Pass> pass) {
  const std::scoped_lock lock(mutex_);
  pass_.swap(pass);
}

}  // namespace headrace
