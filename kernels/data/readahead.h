#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "kernels/data/dataset.h"

namespace headrace {

// Pulls its input in the background, and can transform several elements at once. This is all the
// concurrency in tf.data.
//
// Workers run on the blocking pool under a token of their own, so a cancelled step disturbs
// nothing. They leave when the buffer is full: an idle iterator holds no thread and no context.
class Readahead final : public Iterator {
 public:
  struct Options {
    int64_t capacity = 1;  // Elements that are ready or being worked on.
    int64_t workers = 1;
    bool ordered = true;  // Otherwise whichever element is ready first comes first.
    // Optional, and called from many threads. Returns false to end the sequence at that element.
    std::function<bool(const Context&, Element&)> transform;
  };

  Readahead(Upstream input, Options options);
  // Cancels the workers, but does not wait for them.
  ~Readahead() override;

  // Begins to fill the buffer, as Next also does.
  void Start(const Context& context);

  bool Next(const Context& context, Element& out) override;
  void Transfer(Archive& archive) override;

 private:
  class Shared;
  const std::shared_ptr<Shared> shared_;
};

}  // namespace headrace
