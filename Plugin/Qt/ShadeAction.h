#pragma once

#include <QAction>

namespace hillshade {

/// Takes the active source to shaded relief.
class ShadeAction : public QAction {
  Q_OBJECT

public:
  explicit ShadeAction(QObject* parent);

  /// Whether the active source is, or once applied may be, a grid or a surface.
  static bool CanShade();

private:
  static void Shade();
};

} // namespace hillshade
