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

// headrace.pb.PeerService, for other tasks.
void AddPeerMethods(RawService& service, Worker& worker, Port& port, const StatusSource& status);

}  // namespace headrace
