#pragma once

#include "google/protobuf/message.h"
#include "tests/fuzz/engine.h"

namespace headrace {

// Changes one field, at any depth. A string often becomes another of the message's strings, which
// is how edges, ops, devices and functions get crossed in a graph.
void MutateField(google::protobuf::Message& message, Dice& dice);

// The same for a serialized `Proto`, whose bytes are now and then changed instead.
template <typename Proto>
void MutateSerialized(std::string& bytes, Dice& dice) {
  Proto message;
  if (dice.OneIn(8) || !message.ParseFromString(bytes)) return MutateBytes(bytes);
  MutateField(message, dice);
  bytes = message.SerializeAsString();
}

}  // namespace headrace
