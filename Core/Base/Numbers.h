#pragma once

#include <optional>
#include <string_view>

namespace hillshade {

/// The value of a finite decimal number, such as "-12", "+.5" or "1.5E3", that fills `text`.
/// The decimal mark is a point in every locale.
std::optional<double> ParseNumber(std::string_view text);

/// Whether ParseNumber gives a value. Faster, as it seldom needs to work that value out.
bool IsNumber(std::string_view text);

} // namespace hillshade
