#include "server/master/stock_task.h"

#include "protos/worker.pb.h"
#include "server/worker/step_report.h"

namespace headrace {

StockTask::StockTask(Worker& worker, const ClusterSpec::Task& task, const Options& options,
                     CancellationToken& cancellation)
    : TaskClient(task), caller_(worker.stock().caller()) {
  pb::GetStatusResponse status;
  caller_.Call(route(), "/tensorflow.WorkerService/GetStatus", pb::Nothing(), status, cancellation);
  for (pb::DeviceAttributes& device : *status.mutable_device_attributes()) {
    if (device.device_type() != "CPU" && device.device_type() != "GPU") continue;
    if (options.cluster != nullptr || options.context != 0) {
      device.set_name(task.name.WithDefaults(DeviceName::Parse(device.name())).ToString());
    }
    AddDevice(device, options.position, /*is_stock=*/true);
  }
  if (devices().empty()) Throw(route().Explain(absl::UnavailableError("it has no devices")));
}

void StockTask::Inspect(uint64_t /*step*/, bool /*settle*/, ReportCallback done) {
  done(EncodeStepReport({}, 0, {}));
}

void ClearStockContainers(Worker& worker, const Route& task,
                          const std::vector<std::string>& containers,
                          CancellationToken& cancellation) {
  pb::CleanupAllRequest request;
  request.mutable_container()->Assign(containers.begin(), containers.end());
  pb::Nothing response;
  worker.stock().caller().Call(task, "/tensorflow.WorkerService/CleanupAll", request, response,
                               cancellation);
}

}  // namespace headrace
