#include "server/master/partial_run.h"

#include <algorithm>

#include "server/exec/node_rules.h"
#include "server/graph/frames.h"
#include "server/master/step_reply.h"

namespace headrace {
namespace {

// Marks each of `names` as used, and returns their positions in `declared`.
std::vector<int> Claim(const std::vector<std::string>& names,
                       const std::vector<std::string>& declared, std::string_view what,
                       std::vector<bool>& used) {
  std::vector<int> positions;
  for (const std::string& name : names) {
    bool is_declared = false;
    const size_t found = positions.size();
    for (int i = 0; i < std::ssize(declared) && positions.size() == found; ++i) {
      if (SplitTensorName(declared[i]) != SplitTensorName(name)) continue;
      is_declared = true;
      if (!used[i]) positions.push_back(i);
    }
    Require(is_declared, "The ", what, " '", name, "' was not declared in partial_run_setup");
    Require(positions.size() > found, "The ", what, " '", name,
            "' has already been used in this partial run");
    used[positions.back()] = true;
  }
  return positions;
}

bool All(const std::vector<bool>& flags) { return std::ranges::find(flags, false) == flags.end(); }

}  // namespace

std::vector<std::vector<int>> PartialRun::FeedsOfFetches(const Graph& graph, size_t num_fetches) {
  std::vector<std::vector<int>> feeds(num_fetches);
  std::vector<int> visitor(graph.size(), -1);
  // A loop gets nowhere, or not far, until all its variables have entered.
  const Frames frames = FindFrames(graph);
  std::vector<std::vector<int>> enters(frames.frames.size());
  for (int index = 0; index < graph.size(); ++index) {
    if (graph[index].role == Role::kEnter) enters[frames.output_frame[index]].push_back(index);
  }
  std::vector<int> frame_visitor(enters.size(), -1);
  for (int fetch = 0; fetch < graph.size(); ++fetch) {
    if (graph[fetch].role != Role::kRetval) continue;
    std::vector<int> pending = {fetch};
    while (!pending.empty()) {
      const int index = pending.back();
      pending.pop_back();
      if (std::exchange(visitor[index], fetch) == fetch) continue;
      const Node& node = graph[index];
      if (node.role == Role::kArg) {
        feeds[graph[fetch].info->attr<int64_t>("index")].push_back(
            static_cast<int>(node.info->attr<int64_t>("index")));
      }
      const int frame = frames.input_frame[index];
      if (std::exchange(frame_visitor[frame], fetch) != fetch) {
        pending.insert(pending.end(), enters[frame].begin(), enters[frame].end());
      }
      for (const Endpoint input : node.inputs) pending.push_back(input.node);
      pending.insert(pending.end(), node.controls.begin(), node.controls.end());
    }
  }
  return feeds;
}

PartialRun::PartialRun(StepSignature signature, std::vector<std::vector<int>> feeds_of_fetches)
    : signature_(std::move(signature)),
      feeds_of_fetches_(std::move(feeds_of_fetches)),
      fed_(signature_.feeds.size()),
      fetched_(signature_.fetches.size()) {}

std::shared_ptr<PartialRun> PartialRun::Start(std::shared_ptr<const Plan> plan,
                                              WorkerSession& local, StepSignature signature,
                                              std::vector<std::vector<int>> feeds_of_fetches) {
  const std::shared_ptr<PartialRun> run(
      new PartialRun(std::move(signature), std::move(feeds_of_fetches)));
  run->plan_ = std::move(plan);
  run->step_ = local.OpenStep(run->step_id_);
  if (run->step_ == nullptr) Fail(Code::kAborted, "The session has been closed");
  run->plan_->Run(run->step_id_, {}, {}, run->cancellation_,
                  [ending = run->ending_, step = run->step_](StepResult result) {
                    // The master's own share may be over while another task fails.
                    if (!result.status.ok()) step->cancellation()->Cancel(result.status);
                    std::unique_lock lock(ending->mutex);
                    ending->status = result.status;
                    std::vector<Done> waiters = std::move(ending->waiters);
                    lock.unlock();
                    for (Done& waiter : waiters) waiter(result.status);
                  });
  return run;
}

void PartialRun::WhenEnded(Done done) {
  if (const std::scoped_lock lock(ending_->mutex); !ending_->status) {
    return ending_->waiters.push_back(std::move(done));
  }
  done(*ending_->status);
}

bool PartialRun::complete() {
  const std::scoped_lock lock(mutex_);
  return (All(fed_) && All(fetched_)) || step_->cancellation()->cancelled();
}

void PartialRun::Continue(const StepSignature& request, std::vector<Tensor> feeds,
                          std::shared_ptr<CancellationToken> cancellation, StepCallback done) {
  std::vector<int> feed_edges;
  std::vector<int> fetch_edges;
  bool is_last = false;
  const absl::Status status = Catch([&] {
    const std::scoped_lock lock(mutex_);
    std::vector<bool> fed = fed_;
    std::vector<bool> fetched = fetched_;
    feed_edges = Claim(request.feeds, signature_.feeds, "feed", fed);
    fetch_edges = Claim(request.fetches, signature_.fetches, "fetch", fetched);
    for (const int fetch : fetch_edges) {
      for (const int feed : feeds_of_fetches_[fetch]) {
        Require(fed[feed], "The fetch '", signature_.fetches[fetch], "' needs '",
                signature_.feeds[feed], "', which has not been fed yet");
      }
    }
    is_last = All(fed) && All(fetched);
    fed_ = std::move(fed);
    fetched_ = std::move(fetched);
  });
  if (!status.ok()) return done({.status = status});

  const auto reply = std::make_shared<StepReply>(fetch_edges.size(), std::move(done));
  reply->watch = CancellationWatch(std::move(cancellation), cancellation_);
  for (size_t i = 0; i < feeds.size(); ++i)
    step_->mailbox().Put({feed_edges[i]}, std::move(feeds[i]));
  for (size_t i = 0; i < fetch_edges.size(); ++i) {
    const auto edge = static_cast<int32_t>(signature_.feeds.size() + fetch_edges[i]);
    step_->mailbox().Take({edge},
                          [reply, i, name = request.fetches[i]](absl::Status status, Tensor value) {
                            if (status.ok() && !value.valid())
                              status = Catch([&] { FailDeadFetch(name); });
                            reply->Note(status);
                            reply->SetFetch(i, std::move(value));
                          });
  }
  if (is_last) WhenEnded([reply](const absl::Status& status) { reply->Note(status); });
}

}  // namespace headrace
