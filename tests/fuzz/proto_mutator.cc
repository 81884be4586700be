#include "tests/fuzz/proto_mutator.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"

namespace headrace {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

// One value of one field. The index is -1 unless the field is repeated.
struct Site {
  Message* owner;
  const FieldDescriptor* field;
  int index;

  const Reflection& access() const { return *owner->GetReflection(); }
  bool is(FieldDescriptor::CppType type) const { return field->cpp_type() == type; }
  Message& message() const {
    return *(index < 0 ? access().MutableMessage(owner, field)
                       : access().MutableRepeatedMessage(owner, field, index));
  }
  std::string text() const {
    return index < 0 ? access().GetString(*owner, field)
                     : access().GetRepeatedString(*owner, field, index);
  }
  // Appends if the index is past the end.
  template <typename Value>
  void Put(auto set, auto set_repeated, auto add, Value value) const {
    if (index < 0) return (access().*set)(owner, field, value);
    if (index == access().FieldSize(*owner, field)) return (access().*add)(owner, field, value);
    (access().*set_repeated)(owner, field, index, value);
  }
};

void Collect(Message& message, std::vector<Site>& sites) {
  std::vector<const FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    const bool repeated = field->is_repeated();
    for (int i = 0; i < (repeated ? message.GetReflection()->FieldSize(message, field) : 1); ++i) {
      const Site site = sites.emplace_back(&message, field, repeated ? i : -1);
      if (site.is(FieldDescriptor::CPPTYPE_MESSAGE)) Collect(site.message(), sites);
    }
  }
}

// Another site that `fits`, or `site` itself.
Site Kin(const Site& site, const std::vector<Site>& sites, Dice& dice, auto fits) {
  for (int attempt = 0; attempt < 200 && !sites.empty(); ++attempt) {
    if (const Site& other = dice.Pick(sites); fits(other)) return other;
  }
  return site;
}

void ChangeText(const Site& site, bool is_new, const std::vector<Site>& sites, Dice& dice) {
  const bool same_field = !dice.OneIn(3);
  const Site donor = Kin(site, sites, dice, [&](const Site& other) {
    return same_field ? other.field == site.field : other.is(FieldDescriptor::CPPTYPE_STRING);
  });
  const bool in_place = dice.OneIn(3) || (donor.owner == site.owner && donor.field == site.field);
  std::string text = in_place ? (is_new ? "" : site.text()) : donor.text();
  if (in_place) {
    MutateBytes(text);
  } else if (dice.OneIn(4)) {
    const std::string name = text.substr(0, text.find(':'));
    text = dice.OneIn(2) ? "^" + name : absl::StrCat(name, ":", dice.OddInt(0));
  }
  if (site.field->type() == FieldDescriptor::TYPE_STRING) {  // It would not parse otherwise.
    std::erase_if(text, [](char c) { return !absl::ascii_isascii(c); });
  }
  if (site.index < 0) return site.access().SetString(site.owner, site.field, text);
  if (is_new) return site.access().AddString(site.owner, site.field, text);
  site.access().SetRepeatedString(site.owner, site.field, site.index, text);
}

void ChangeMessage(const Site& site, bool is_new, const std::vector<Site>& sites, Dice& dice) {
  const Site donor = Kin({}, sites, dice, [&](const Site& other) {
    return other.field->message_type() == site.field->message_type();
  });
  const std::string bytes = donor.owner != nullptr ? donor.message().SerializeAsString() : "";
  if (is_new && site.index >= 0) site.access().AddMessage(site.owner, site.field);
  Expect(site.message().ParseFromString(bytes), "a message can be copied");
}

void Change(const Site& site, bool is_new, const std::vector<Site>& sites, Dice& dice) {
  using R = Reflection;
  const int64_t number = dice.OddInt(2);
  switch (site.field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return ChangeMessage(site, is_new, sites, dice);
    case FieldDescriptor::CPPTYPE_STRING:
      return ChangeText(site, is_new, sites, dice);
    case FieldDescriptor::CPPTYPE_INT32:
      return site.Put(&R::SetInt32, &R::SetRepeatedInt32, &R::AddInt32, number);
    case FieldDescriptor::CPPTYPE_INT64:
      return site.Put(&R::SetInt64, &R::SetRepeatedInt64, &R::AddInt64, number);
    case FieldDescriptor::CPPTYPE_UINT32:
      return site.Put(&R::SetUInt32, &R::SetRepeatedUInt32, &R::AddUInt32, number);
    case FieldDescriptor::CPPTYPE_UINT64:
      return site.Put(&R::SetUInt64, &R::SetRepeatedUInt64, &R::AddUInt64, number);
    case FieldDescriptor::CPPTYPE_FLOAT:
      return site.Put(&R::SetFloat, &R::SetRepeatedFloat, &R::AddFloat, number);
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return site.Put(&R::SetDouble, &R::SetRepeatedDouble, &R::AddDouble, number);
    case FieldDescriptor::CPPTYPE_BOOL:
      return site.Put(&R::SetBool, &R::SetRepeatedBool, &R::AddBool, dice.OneIn(2));
    case FieldDescriptor::CPPTYPE_ENUM:
      return site.Put(&R::SetEnumValue, &R::SetRepeatedEnumValue, &R::AddEnumValue,
                      dice.OneIn(8) ? number : dice.Below(32) + (dice.OneIn(8) ? 100 : 0));
  }
}

void Remove(const Site& site) {
  if (site.index < 0) return site.access().ClearField(site.owner, site.field);
  for (int i = site.index + 1; i < site.access().FieldSize(*site.owner, site.field); ++i) {
    site.access().SwapElements(site.owner, site.field, i - 1, i);
  }
  site.access().RemoveLast(site.owner, site.field);
}

}  // namespace

void MutateField(Message& message, Dice& dice) {
  std::vector<Site> sites;
  Collect(message, sites);
  if (!sites.empty() && !dice.OneIn(4)) {
    const Site site = dice.Pick(sites);
    return dice.OneIn(5) ? Remove(site) : Change(site, /*is_new=*/false, sites, dice);
  }
  Message* owner = &message;
  if (!sites.empty()) {
    const Site site = dice.Pick(sites);
    owner = site.is(FieldDescriptor::CPPTYPE_MESSAGE) ? &site.message() : site.owner;
  }
  const auto& type = *owner->GetDescriptor();
  const FieldDescriptor* field = type.field(static_cast<int>(dice.Below(type.field_count())));
  const int end = field->is_repeated() ? owner->GetReflection()->FieldSize(*owner, field) : -1;
  Change({owner, field, end}, /*is_new=*/true, sites, dice);
}

}  // namespace headrace
