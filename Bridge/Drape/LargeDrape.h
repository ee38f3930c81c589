#pragma once

#include "Bridge/Data/Block.h"
#include "Bridge/Pipeline/LevelReader.h"
#include "Core/Base/Extremes.h"
#include "Core/Drape/PixelFinder.h"

namespace hillshade {

/// One array of a reader's levels, as an image that is read outside the pipeline.
std::shared_ptr<const LargeImage> LargeImageOf(const std::shared_ptr<LevelReader>& file,
                                               const InputSelection& selection,
                                               const std::string& array, int component);

/// Of the pages of a large image that have any of `pixels`. The ranks share the work.
Extremes ExtremesOfPages(const PixelFinder& finder, const Box& pixels);

/// Throws if it would take far longer to read `pixels` than to shade `nodes`.
void RequireProportion(const Box& pixels, Index nodes);

} // namespace hillshade
