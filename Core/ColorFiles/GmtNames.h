#pragma once

#include "Core/ColorFiles/ColorFile.h"

namespace hillshade::colorfiles {

/// The colour of a name in GMT, to within 1 of 255. `web` has the colours of CSS.
std::optional<Rgb> GmtColorNamed(std::string_view name, const ColorNames& web);

} // namespace hillshade::colorfiles
