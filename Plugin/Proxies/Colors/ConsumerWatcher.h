#pragma once

class vtkSMProxy;

namespace hillshade {

/// Follows a newly registered filter or display from map to map. It releases each map that terrain
/// leaves, and keeps terrain from stretching a map that colours other data.
void WatchConsumer(vtkSMProxy* consumer);

} // namespace hillshade
