#pragma once

namespace hillshade {

/// From now on, each colour map of each session keeps its hinge when it is rescaled, and imports
/// the file that its property ColorTableFile is set to.
void WatchColorMaps();

} // namespace hillshade
