#pragma once

namespace headrace {

class Master;
class Port;
class RawService;
class StatusSource;
class UnaryCall;
class Worker;

// tensorflow.MasterService, for clients.
void AddMasterMethods(RawService& service, Master& master);
// Two of its methods, for calls that come by other means. They never block or throw.
void ServeRunStep(Master& master, UnaryCall& call);
void ServeRunCallable(Master& master, UnaryCall& call);

// tensorflow.WorkerService, for TensorFlow's masters, its workers and eager clients.
void AddWorkerMethods(RawService& service, Master& master);

// tensorflow.eager.EagerService. With `own_addresses`, clients are taken to come through proxies,
// so that the addresses by which they know the cluster's tasks are of no use here.
void AddEagerMethods(RawService& service, Master& master, bool own_addresses);

// headrace.pb.PeerService, for other tasks.
void AddPeerMethods(RawService& service, Worker& worker, Port& port, const StatusSource& status);

}  // namespace headrace
