// Headrace's C++ client. What this file includes from client/cpp is the public interface.
#pragma once

#include "client/cpp/graph.h"
#include "client/cpp/ops.h"
#include "client/cpp/results.h"
#include "client/cpp/session.h"
#include "client/cpp/tensors.h"
