#pragma once

#include <functional>
#include <string>

namespace hillshade {

/// Gives a text attribute of a netCDF variable by name, or nothing.
using AttributeText = std::function<std::string(const char* name)>;

/// Whether a variable says that it is a distance below a surface, which grows downward.
/// `columns` is the name of its last dimension.
bool IsDepth(const std::string& variable, const std::string& columns,
             const AttributeText& attribute);

} // namespace hillshade
