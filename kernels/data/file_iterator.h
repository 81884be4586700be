#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "kernels/data/dataset.h"
#include "kernels/io/file_reader.h"

namespace headrace {

struct FileList {
  // Takes the op's first input. An unknown compression is an error if `strict`, and else none.
  FileList(const Call& c, const std::string& compression, bool strict);

  Tensor paths;
  Compression compression;
};

// Reads files one after another. A file that cannot be opened fails every call, as in TensorFlow.
class FileIterator : public Iterator {
 public:
  bool Next(const Context& context, Element& out) final;
  void Transfer(Archive& archive) final;

 protected:
  explicit FileIterator(FileList files) : files_(std::move(files)) {}

  const FileList& files() const { return files_; }
  int64_t file_index() const { return index_; }

 private:
  // Moves a file that was just opened to its first record.
  virtual void Begin(FileReader& /*reader*/) {}
  // Returns false at the file's end. After DATA_LOSS, the rest of the file is left out.
  virtual bool Read(FileReader& reader, Element& out) = 0;

  void Open();
  void Advance();

  const FileList files_;
  int64_t index_ = 0;
  std::optional<FileReader> reader_;
};

}  // namespace headrace
