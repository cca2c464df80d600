// Reading JSON, so that a fault is named by its place, as in runs[1].queries[7].status.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"

namespace navbench::detail {

/// A JSON value that knows where in the file it is. It must not outlive its parent.
class JsonNode {
 public:
  using Json = nlohmann::json;

  /// A field is known by `key`, and an item of a list by `index`.
  explicit JsonNode(const Json& json, const JsonNode* parent = nullptr, const char* key = nullptr,
                    std::size_t index = 0)
      : json_(&json), parent_(parent), key_(key), index_(index) {}

  [[noreturn]] void refuse(std::string_view cause) const {
    throw InputError(fmt::format("{} {}", parent_ ? place().substr(1) : "the file", cause));
  }

  /// For a part that is no longer in the tree. `part` is its place from here, as in "[7].start".
  [[noreturn]] void refuse_within(std::string_view part, std::string_view cause) const {
    throw InputError(fmt::format("{}{} {}", place().substr(1), part, cause));
  }

  /// Empty if the field is missing or null.
  std::optional<JsonNode> find(const char* key) const {
    if (!json_->is_object()) refuse("is not an object");
    const auto field = json_->find(std::string_view(key));
    if (field == json_->end() || field->is_null()) return std::nullopt;
    return JsonNode(*field, this, key);
  }

  JsonNode operator[](const char* key) const {
    if (const auto field = find(key)) return *field;
    refuse(fmt::format("has no \"{}\"", key));
  }

  const JsonNode& parent() const { return *parent_; }

  std::size_t size() const {
    if (!json_->is_array()) refuse("is not a list");
    return json_->size();
  }
  JsonNode item(std::size_t index) const { return JsonNode((*json_)[index], this, nullptr, index); }

  template <class Value>
  Value as() const {
    if constexpr (std::is_same_v<Value, std::string>) {
      if (!json_->is_string()) refuse("is not text");
    } else if constexpr (std::is_same_v<Value, bool>) {
      if (!json_->is_boolean()) refuse("is not true or false");
    } else if constexpr (std::is_floating_point_v<Value>) {
      if (!json_->is_number()) refuse("is not a number");
    } else if (!holds_integer<Value>()) {
      refuse("is not a whole number in range");
    }
    return json_->get<Value>();
  }

  template <class Value>
  void into(Value& target) const {
    target = as<Value>();
  }
  template <class Value>
  void into(std::optional<Value>& target) const {
    target = as<Value>();
  }
  template <class Value>
  void into(std::vector<Value>& target) const {
    target = map([](const JsonNode& each) { return each.as<Value>(); });
  }

  template <class Value>
  void into(std::map<std::string, Value>& target) const {
    if (!json_->is_object()) refuse("is not an object");
    for (const auto& field : json_->items())
      JsonNode(field.value(), this, field.key().c_str()).into(target[field.key()]);
  }

  /// Leaves `target` as it is if the field is missing or null.
  template <class Value>
  void read(const char* key, Value& target) const {
    if (const auto field = find(key)) field->into(target);
  }

  template <class Convert>
  std::vector<std::invoke_result_t<Convert, JsonNode>> map(Convert convert) const {
    std::vector<std::invoke_result_t<Convert, JsonNode>> items;
    items.reserve(size());
    while (items.size() < size()) items.push_back(convert(item(items.size())));
    return items;
  }

 private:
  std::string place() const {
    if (parent_ == nullptr) return "";
    return parent_->place() + (key_ ? fmt::format(".{}", key_) : fmt::format("[{}]", index_));
  }

  template <class Integer>
  bool holds_integer() const {
    if (json_->is_number_unsigned()) return std::in_range<Integer>(json_->get<std::uint64_t>());
    // Programs that know one kind of number write 3 as 3.0.
    if (json_->is_number_float()) {
      const auto number = json_->get<double>();
      return number == std::floor(number) && std::abs(number) < 0x1p63 &&
             std::in_range<Integer>(static_cast<std::int64_t>(number));
    }
    return json_->is_number_integer() && std::in_range<Integer>(json_->get<std::int64_t>());
  }

  const Json* json_;
  const JsonNode* parent_;
  const char* key_;
  std::size_t index_;
};

template <class Enum>
Enum known(const JsonNode& node, std::optional<Enum> value) {
  if (!value) node.refuse("has the unknown value " + quote(node.as<std::string>()));
  return *value;
}

template <class Enum, std::size_t count>
Enum read_enum(const JsonNode& node, const std::array<std::string_view, count>& names) {
  const auto index = std::ranges::find(names, node.as<std::string>()) - names.begin();
  return known(node,
               index < std::ssize(names) ? std::optional(static_cast<Enum>(index)) : std::nullopt);
}

template <class Point>
Point read_point(const JsonNode& node, int dimensions) {
  if (std::ssize(node) != dimensions) node.refuse(fmt::format("is not a {}D point", dimensions));
  const auto at = [&node](std::size_t axis) { return node.item(axis).as<decltype(Point::x)>(); };
  return {at(0), dimensions > 1 ? at(1) : 0, dimensions > 2 ? at(2) : 0};
}

}  // namespace navbench::detail
