#include "Core/Settings/Settings.h"

#include <algorithm>
#include <sstream>

namespace hillshade {
namespace {

template <class Member>
constexpr bool IsText = std::is_same_v<std::decay_t<Member>, std::string>;
template <class Member>
constexpr bool IsScalar = std::is_scalar_v<std::decay_t<Member>>;

template <class AnySettings, class Visitor>
void ForEachSetting(AnySettings& all, Visitor&& visit) {
  const auto visitGroups = [&](auto&... groups) {
    (std::decay_t<decltype(groups)>::ForEach(groups, visit), ...);
  };
  visitGroups(all.ground, all.light, all.clock, all.colors, all.layers, all.image, all.attributes,
              all.texture, all.cloud);
}

/// Visits the members of that name that hold text, or those that do not.
template <bool Text, class AnySettings, class Visitor>
void VisitSetting(AnySettings& all, std::string_view name, Visitor&& visit) {
  bool found = false;
  ForEachSetting(all, [&](std::string_view candidate, auto& member, const Interval&) {
    if constexpr (IsText<decltype(member)> == Text) {
      if (candidate == name) {
        visit(member);
        found = true;
      }
    }
  });
  if (!found) {
    throw Error(std::string("There is no ") + (Text ? "text" : "numeric") + " setting named '" +
                std::string(name) + "'.");
  }
}

template <class Member>
std::vector<double> NumbersOf(const Member& member) {
  if constexpr (IsScalar<Member>) {
    return {static_cast<double>(member)};
  } else {
    return {member.begin(), member.end()};
  }
}

template <class Group>
std::vector<double> AllNumbersOf(const Group& group) {
  std::vector<double> all;
  Group::ForEach(group, [&](std::string_view, const auto& member, const Interval&) {
    for (const double number : NumbersOf(member)) {
      all.push_back(std::isnan(number) ? Infinity : number); // NaN would never compare equal
    }
  });
  return all;
}

} // namespace

bool operator==(const GroundSettings& a, const GroundSettings& b) {
  return AllNumbersOf(a) == AllNumbersOf(b);
}

bool operator==(const LightSettings& a, const LightSettings& b) {
  return AllNumbersOf(a) == AllNumbersOf(b);
}

bool operator==(const LayerSettings& a, const LayerSettings& b) {
  return AllNumbersOf(a) == AllNumbersOf(b);
}

std::vector<double> Settings::Numbers(std::string_view name) const {
  std::vector<double> values;
  VisitSetting<false>(*this, name, [&](const auto& member) { values = NumbersOf(member); });
  return values;
}

void Settings::SetNumbers(std::string_view name, const std::vector<double>& values) {
  VisitSetting<false>(*this, name, [&](auto& member) {
    using Member = std::decay_t<decltype(member)>;
    if constexpr (std::is_same_v<Member, std::vector<double>>) {
      member = values;
    } else if (values.size() != NumbersOf(member).size()) {
      throw Error(std::string(name) + " takes " + std::to_string(NumbersOf(member).size()) +
                  " values.");
    } else if constexpr (IsScalar<Member>) {
      member = static_cast<Member>(values.front());
    } else {
      std::copy(values.begin(), values.end(), member.begin());
    }
  });
}

const std::string& Settings::Text(std::string_view name) const {
  const std::string* text = nullptr;
  VisitSetting<true>(*this, name, [&](const std::string& member) { text = &member; });
  return *text;
}

void Settings::SetText(std::string_view name, const std::string& text) {
  VisitSetting<true>(*this, name, [&](std::string& member) { member = text; });
}

std::vector<std::string> Settings::Describe() const {
  std::vector<std::string> lines;
  ForEachSetting(*this, [&](std::string_view name, const auto& member, const Interval&) {
    std::ostringstream line;
    line << name << ':';
    if constexpr (IsText<decltype(member)>) {
      line << ' ' << member;
    } else {
      for (const double number : NumbersOf(member)) {
        line << ' ' << number;
      }
    }
    lines.push_back(line.str());
  });
  return lines;
}

void Settings::Validate() const {
  ForEachSetting(*this, [](std::string_view name, const auto& member, const Interval& limits) {
    if constexpr (IsScalar<decltype(member)>) {
      RequireWithin(name, static_cast<double>(member), limits.low, limits.high);
    }
  });
}

void RequireWithin(std::string_view name, double value, double lowest, double highest) {
  if (std::isfinite(value) && value >= lowest && value <= highest) {
    return;
  }
  std::ostringstream text;
  text << name << " is " << (std::isnan(value) ? std::abs(value) : value)
       << ". Set it to a finite number";
  if (std::isfinite(highest)) {
    text << " from " << lowest << " to " << highest;
  } else if (std::isfinite(lowest)) {
    text << " of at least " << lowest;
  }
  throw Error(text.str() + ".");
}

} // namespace hillshade
