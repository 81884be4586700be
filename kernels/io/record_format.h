#pragma once

#include <memory>
#include <string>

#include "kernels/core/node_info.h"

namespace headrace {

// The records of one work item of a reader, which is usually a file's name. Not thread-safe.
class RecordSource {
 public:
  virtual ~RecordSource() = default;
  // Returns false if there are no more.
  virtual bool Read(std::string& key, std::string& value) = 0;
};

// A kind of reader.
struct RecordFormat {
  // Takes the attrs of the node that created the reader.
  std::unique_ptr<RecordSource> (*open)(const Attrs& attrs, const std::string& work);
  // Whether each item is one record. Only such a reader, never caught halfway, can be saved.
  bool single_record = false;
};

extern const RecordFormat kIdentityFormat;
extern const RecordFormat kWholeFileFormat;
extern const RecordFormat kTextLineFormat;
extern const RecordFormat kTfRecordFormat;
extern const RecordFormat kFixedLengthFormat;

}  // namespace headrace
