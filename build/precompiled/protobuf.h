// For files that use generated messages.
#include "build/precompiled/standard.h"
#include "google/protobuf/extension_set.h"
#include "google/protobuf/generated_message_bases.h"
#include "google/protobuf/generated_message_tctable_decl.h"
#include "google/protobuf/map_field.h"
#include "google/protobuf/message.h"
