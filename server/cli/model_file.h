#pragma once

#include <string>
#include <vector>

#include "protos/saved_model.pb.h"

namespace headrace {

struct ModelFile {
  enum class Kind { kGraphDef, kMetaGraph, kSavedModel };

  Kind kind = Kind::kGraphDef;
  std::string path;                      // Of the file, even if a folder was named.
  std::vector<pb::MetaGraphDef> graphs;  // At least one. A GraphDef is wrapped.
};

// Reads a GraphDef, MetaGraph or SavedModel, in binary or text form, or a SavedModel's folder. The
// content tells which it is. Throws.
ModelFile ReadModelFile(const std::string& path);

}  // namespace headrace
