// The simulator must catch the mistakes that a GPU would punish, or the tests on it prove little.
#include <dlfcn.h>

#include <set>

#include "gtest/gtest.h"
#include "kernels/gpu/plugin/backend.h"

namespace headrace::gpu {
namespace {

class SimulatorTest : public testing::Test {
 protected:
  static std::unique_ptr<Backend> Open() {
    void* const library = dlopen("kernels/gpu/simulator/libheadrace_simulator.so", RTLD_NOW);
    const auto entry =
        reinterpret_cast<decltype(&HeadraceGpuPlugin)>(dlsym(library, "HeadraceGpuPlugin"));
    return entry(kPluginVersion)->Open(0);
  }

  SimulatorTest() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
  ~SimulatorTest() override { gpu_->Free(cell_); }

  void Finish(Lane lane) { gpu_->Mark(lane)->Wait(); }

  const std::unique_ptr<Backend> gpu_ = Open();
  const Address cell_ = gpu_->Allocate(1);
  uint8_t byte_ = 0;
};

TEST_F(SimulatorTest, NeitherSideCanTouchTheOthersMemory) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  EXPECT_DEATH(*reinterpret_cast<volatile uint8_t*>(cell_) = 1, "");
  const Store to_host = {reinterpret_cast<Address>(&byte_), 1};
  EXPECT_DEATH((gpu_->Launch(to_host), Finish(Lane::kCompute)), "");
}

TEST_F(SimulatorTest, NothingHappensBeforeItsEventIsAwaited) {
  gpu_->Download(&byte_, cell_, 1);
  const std::unique_ptr<Event> downloaded = gpu_->Mark(Lane::kDownload);
  EXPECT_EQ(byte_, 0);
  downloaded->Wait();
  EXPECT_EQ(byte_, 0xFF);
}

TEST_F(SimulatorTest, OnlyEventsOrderLanes) {
  for (const bool ordered : {false, true}) {
    std::set<bool> fresh;
    for (uint8_t value = 1; value < 50; ++value) {
      gpu_->Launch(Store{cell_, 1, {value}});
      if (ordered) gpu_->Await(Lane::kDownload, *gpu_->Mark(Lane::kCompute));
      gpu_->Download(&byte_, cell_, 1);
      Finish(Lane::kDownload);
      Finish(Lane::kCompute);
      fresh.insert(byte_ == value);
    }
    EXPECT_EQ(fresh, (ordered ? std::set{true} : std::set{false, true}));
  }
}

}  // namespace
}  // namespace headrace::gpu
