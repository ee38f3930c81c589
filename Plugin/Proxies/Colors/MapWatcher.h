#pragma once

namespace hillshade {

/// From now on, each colour map of each session imports the file that its property ColorTableFile
/// is set to, keeps its hinge as Hinges.h says, and is released when terrain leaves it.
void WatchColorMaps();

} // namespace hillshade
