#pragma once

#include <QObject>

namespace hillshade {

/// Lets ParaView's render views show a large file before all its tiles are there, and redraws them
/// as those arrive. It lasts as long as `parent`.
void RedrawAsTilesArrive(QObject* parent);

} // namespace hillshade
