// Adds values to a Summary, for the ops that return one and those that write one.
#pragma once

#include <string>

#include "kernels/core/call.h"
#include "protos/summary.pb.h"

namespace headrace {

pb::Summary::Value& AddValue(pb::Summary& summary, const std::string& tag);

// Malformed metadata costs the value its metadata, and does not fail the step.
pb::Summary::Value& AddTaggedTensor(const std::string& tag, const Tensor& tensor,
                                    const std::string& metadata, pb::Summary& summary);

void AddHistogram(const Call& c, const std::string& tag, const Tensor& numbers,
                  pb::Summary& summary);

// These add a value for each row, up to the call's attr max_images or max_outputs.
void AddImages(const Call& c, const std::string& tag, const Tensor& images, const Tensor& bad_color,
               pb::Summary& summary);
void AddAudio(const Call& c, const std::string& tag, const Tensor& clips, float rate,
              pb::Summary& summary);

}  // namespace headrace
