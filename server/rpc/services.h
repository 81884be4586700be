#pragma once

namespace headrace {

class Master;
class RawService;
class Worker;

// tensorflow.MasterService, for clients.
void AddMasterMethods(RawService& service, Master& master);
// headrace.pb.PeerService, for other tasks.
void AddPeerMethods(RawService& service, Worker& worker);

}  // namespace headrace
