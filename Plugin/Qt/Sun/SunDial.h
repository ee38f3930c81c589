#pragma once

#include "Plugin/Qt/Sun/SunControl.h"

namespace hillshade {

/// The sky from above: north at the top, the zenith in the middle, the horizon at the rim.
class SunDial : public SunControl {
public:
  explicit SunDial(QWidget* parent);

protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;
};

} // namespace hillshade
