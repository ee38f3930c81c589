#pragma once

namespace hillshade {

/// Lets Python find hillshade.py beside the plugin. ParaView's own way, a module inside the plugin,
/// fails in a script that imports it before paraview.
void ExtendPythonPath();

} // namespace hillshade
