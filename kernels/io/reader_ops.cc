// Readers: they take work items from a queue, and turn each into records.
#include <atomic>

#include "absl/strings/str_replace.h"
#include "kernels/core/op_table.h"
#include "kernels/io/io.h"
#include "kernels/io/monitor.h"
#include "kernels/io/record_format.h"
#include "kernels/queue/queue.h"
#include "kernels/queue/resource_kernel.h"
#include "protos/reader.pb.h"

namespace headrace {
namespace {

std::string TakeWork(Queue& queue, const Context& context) {
  Require(queue.component_types() == std::vector{DType::kString},
          "A reader's queue must hold single strings");
  BlockingMonitor monitor;
  std::optional<absl::Status> outcome;
  Queue::Tuple tuple;
  queue.Dequeue(context.cancellation,
                [&, monitor](absl::Status status, Queue::Tuple taken) mutable {
                  const BlockingMonitor::Lock lock = monitor.Acquire();
                  outcome = std::move(status);
                  tuple = std::move(taken);
                  monitor.NotifyAll();
                });
  CancellationToken never;  // The queue answers the step's token itself.
  BlockingMonitor::Lock lock = monitor.Acquire();
  monitor.Wait(lock, never, [&] { return outcome.has_value(); });
  ThrowIfError(*outcome);
  return tuple[0].scalar<std::string>();
}

class Reader final : public Resource {
 public:
  static constexpr std::string_view kTypeName = "reader";

  Reader(const RecordFormat& format, Attrs attrs) : format_(format), attrs_(std::move(attrs)) {}

  int64_t records_produced() const { return records_produced_; }
  int64_t work_completed() const { return work_completed_; }

  // Appends at least one record, and stops at `limit` or at the end of a work item.
  void Read(const Context& context, Queue& queue, int64_t limit, std::vector<std::string>& keys,
            std::vector<std::string>& values) {
    const Turnstile::Turn turn(turnstile_, *context.cancellation);
    while (std::ssize(keys) < limit && (source_ != nullptr || keys.empty())) {
      if (source_ == nullptr) {
        context.cancellation->ThrowIfCancelled();
        work_ = TakeWork(queue, context);
        source_ = format_.open(attrs_, work_);
      }
      std::string key, value;
      const bool present = source_->Read(key, value);
      if (present) {
        keys.push_back(std::move(key));
        values.push_back(std::move(value));
        ++records_produced_;
      }
      if (!present || format_.single_record) {
        source_ = nullptr;
        ++work_completed_;
      }
    }
  }

  std::string Save(const Context& context) {
    RequireSavable();
    const Turnstile::Turn turn(turnstile_, *context.cancellation);
    pb::ReaderBaseState state;
    state.set_work_started(work_completed_);
    state.set_work_finished(work_completed_);
    state.set_num_records_produced(records_produced_);
    state.set_current_work(work_);
    return state.SerializeAsString();
  }

  void Restore(const Context& context, const std::string& saved) {
    RequireSavable();
    pb::ReaderBaseState state;
    Require(state.ParseFromString(saved) && state.work_started() == state.work_finished() &&
                state.work_finished() >= 0 && state.num_records_produced() >= 0,
            "The reader's saved state is malformed");
    Reset(context, state);
  }

  void Reset(const Context& context, const pb::ReaderBaseState& state) {
    const Turnstile::Turn turn(turnstile_, *context.cancellation);
    source_ = nullptr;
    work_ = state.current_work();
    work_completed_ = state.work_finished();
    records_produced_ = state.num_records_produced();
  }

 private:
  void RequireSavable() const {
    if (!format_.single_record) Fail(Code::kUnimplemented, "This kind of reader cannot be saved");
  }

  const RecordFormat& format_;
  const Attrs attrs_;
  std::atomic<int64_t> records_produced_ = 0;
  std::atomic<int64_t> work_completed_ = 0;
  Turnstile turnstile_;  // Guards the rest.
  std::string work_;
  std::unique_ptr<RecordSource> source_;  // Null between work items.
};

template <const RecordFormat& kFormat>
class ReaderKernel final : public ResourceKernel<Reader> {
 public:
  explicit ReaderKernel(const NodeInfo& node) : ResourceKernel(node) {
    for (const std::string_view name :
         {"skip_header_lines", "header_bytes", "record_bytes", "footer_bytes", "hop_bytes"}) {
      Require(node.attrs.GetOr<int64_t>(name, 0) >= 0, name, " must not be negative");
    }
  }

 private:
  std::shared_ptr<Reader> Create(Call& c, const ResourceHandle& /*handle*/) override {
    return std::make_shared<Reader>(kFormat, c.node().attrs);
  }
};

std::shared_ptr<Reader> ReaderOf(const Call& c) { return LookUpResource<Reader>(c, 0); }

void ReadRecords(Call& c, int64_t limit, bool scalar) {
  std::vector<std::string> columns[2];
  ReaderOf(c)->Read(c.context(), *LookUpResource<Queue>(c, 1), limit, columns[0], columns[1]);
  for (int i = 0; i < 2; ++i) {
    const Shape shape = scalar ? Shape() : Shape{std::ssize(columns[i])};
    std::ranges::move(columns[i], c.Allocate<std::string>(i, shape).begin());
  }
}

void Read(Call& c) { ReadRecords(c, 1, /*scalar=*/true); }
void ReadUpTo(Call& c) { ReadRecords(c, c.ScalarInt(2), /*scalar=*/false); }
void RecordsProduced(Call& c) { c.output<int64_t>(0)[0] = ReaderOf(c)->records_produced(); }
void WorkCompleted(Call& c) { c.output<int64_t>(0)[0] = ReaderOf(c)->work_completed(); }
void SerializeState(Call& c) { c.output<std::string>(0)[0] = ReaderOf(c)->Save(c.context()); }
void RestoreState(Call& c) { ReaderOf(c)->Restore(c.context(), c.Scalar<std::string>(1)); }
void Reset(Call& c) { ReaderOf(c)->Reset(c.context(), {}); }

void DefineSpelling(OpTable& ops, bool v2) {
  const auto define = [&](std::string_view name, std::string_view rest, bool creates = false) {
    OpBuilder op = ops.Define(
        absl::StrCat(name, v2 ? "V2" : "",
                     absl::StrReplaceAll(
                         rest, {{"$handle", v2 ? "resource" : "ref string"},
                                {"$names", "container: string = ''; shared_name: string = ''"}})));
    return v2 || creates ? op.Stateful() : op;
  };
  const auto reader = [&](std::string_view name, const std::string& attrs) {
    return define(name, "() -> (reader_handle: $handle); " + attrs, /*creates=*/true);
  };
  reader("IdentityReader", "$names").CpuClass<ReaderKernel<kIdentityFormat>>();
  reader("WholeFileReader", "$names").CpuClass<ReaderKernel<kWholeFileFormat>>();
  reader("TextLineReader", "skip_header_lines: int = 0; $names")
      .CpuClass<ReaderKernel<kTextLineFormat>>();
  reader("TFRecordReader", "$names; compression_type: string = ''")
      .CpuClass<ReaderKernel<kTfRecordFormat>>();
  reader("FixedLengthRecordReader",
         absl::StrCat("header_bytes: int = 0; record_bytes: int; footer_bytes: int = 0;"
                      " hop_bytes: int = 0; $names",
                      v2 ? "; encoding: string = ''" : ""))
      .CpuClass<ReaderKernel<kFixedLengthFormat>>();

  define("ReaderRead",
         "(reader_handle: $handle, queue_handle: $handle) -> (key: string, value: string)")
      .Blocking()
      .Cpu(Read);
  define("ReaderReadUpTo",
         "(reader_handle: $handle, queue_handle: $handle, num_records: int64)"
         " -> (keys: string, values: string)")
      .Blocking()
      .Cpu(ReadUpTo);
  define("ReaderNumRecordsProduced", "(reader_handle: $handle) -> (records_produced: int64)")
      .Shape(kScalars)
      .Cpu(RecordsProduced);
  define("ReaderNumWorkUnitsCompleted", "(reader_handle: $handle) -> (units_completed: int64)")
      .Shape(kScalars)
      .Cpu(WorkCompleted);
  define("ReaderSerializeState", "(reader_handle: $handle) -> (state: string)")
      .Blocking()
      .Shape(kScalars)
      .Cpu(SerializeState);
  define("ReaderRestoreState", "(reader_handle: $handle, state: string) -> ()")
      .Blocking()
      .Cpu(RestoreState);
  define("ReaderReset", "(reader_handle: $handle) -> ()").Blocking().Cpu(Reset);
}

}  // namespace

void DefineReaderOps(OpTable& ops) {
  DefineSpelling(ops, /*v2=*/false);
  DefineSpelling(ops, /*v2=*/true);
}

}  // namespace headrace
