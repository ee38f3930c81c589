#pragma once

#include <vtk_jsoncpp_fwd.h>

namespace hillshade {

/// Lists a colour preset among ParaView's own, without reading or changing the user's settings.
void AddBuiltinPreset(const Json::Value& preset);

} // namespace hillshade
