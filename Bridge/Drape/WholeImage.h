#pragma once

#include "Bridge/Data/Block.h"
#include "Core/Drape/Resample.h"

namespace hillshade {

/// Joins the pieces of an image, so that every rank has all of it. `piece` is this rank's, if it
/// has one, and `pixels` are its values. The grid's heights are the pixels, in `memory` if they had
/// to be copied. Nothing if no rank has a piece. All ranks call it together.
std::optional<Grid> WholeImage(const Block* piece, const Field& pixels,
                               std::shared_ptr<void>& memory);

} // namespace hillshade
