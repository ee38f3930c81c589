#pragma once

#include "Bridge/Shade/Shading.h"
#include "Core/Geo/GlobeMap.h"
#include "Representations/Scene/DrawStyle.h"
#include "Representations/Scene/Scene.h"

namespace hillshade {

/// Nothing if the data is a globe already, and so stays where it is. Throws if it has no place on
/// one.
std::optional<GlobeMap> GlobeFor(const Scene& scene);

/// `lift` is as for a Drawable, and `live` says whether the display's own light is in use. All
/// ranks call this together.
Stage StageFor(const Scene& scene, const DrawStyle& style, const std::optional<GlobeMap>& globe,
               double lift, bool live);

} // namespace hillshade
