// What joins a target to libFuzzer. A target's binary starts in a folder of its own, which it then
// cannot leave: it puts its seeds in `corpus` there, and works in `scratch`.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace headrace {

class Dice {
 public:
  explicit Dice(uint64_t seed) : engine_(seed) {}

  int64_t Below(int64_t count) { return static_cast<int64_t>(engine_() % count); }
  bool OneIn(int count) { return Below(count) == 0; }
  // `items` must not be empty.
  template <typename Items>
  decltype(auto) Pick(Items& items) {
    return *std::next(std::begin(items), Below(std::ssize(items)));
  }
  template <typename T>
  T Pick(std::initializer_list<T> items) {
    return items.begin()[Below(std::ssize(items))];
  }
  // A number next to `usual`, or to zero, or to a limit of some integer type.
  int64_t OddInt(int64_t usual);

 private:
  std::minstd_rand engine_;
};

struct FuzzTarget {
  // May throw: an error is the right answer to bad input.
  void (*run)(std::string_view input);
  std::vector<std::string> (*seeds)();
  // By default libFuzzer changes bytes.
  void (*mutate)(std::string& input, Dice& dice) = nullptr;
  // If false, only Reached says which inputs are worth keeping.
  bool follows_code = true;
};

// Each binary defines this.
FuzzTarget Target();

// Marks the present input as one to keep, if no other has given this number.
void Reached(uint64_t feature);
// Reports a finding unless `condition` holds.
void Expect(bool condition, std::string_view promise);
void MutateBytes(std::string& bytes);
void WriteScratchFile(const std::string& name, std::string_view bytes);

// New tensors are filled with this byte.
inline constexpr char kUninitializedByte = '\xa5';

}  // namespace headrace
