// For tests.
#include <filesystem>
#include <random>

#include "build/precompiled/protobuf.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
