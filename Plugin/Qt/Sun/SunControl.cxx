#include "Plugin/Qt/Sun/SunControl.h"

#include <QPainter>

#include <utility>

namespace hillshade {

void SunControl::SetSun(const SkyPoint& position) {
  sun = position;
  update();
}

void SunControl::PaintSun(QPainter& painter, const QPointF& middle, double radius) const {
  const QColor gold(255, 205, 56);
  const QColor rim(150, 88, 0);
  const bool risen = sun.elevation >= 0;
  for (const QPen& pen : {QPen(rim, 0.42 * radius, Qt::SolidLine, Qt::RoundCap),
                          QPen(gold, 0.22 * radius, Qt::SolidLine, Qt::RoundCap)}) {
    painter.setPen(pen);
    for (int degrees = 0; risen && degrees < 360; degrees += 45) {
      const QPointF out = QLineF::fromPolar(radius, degrees).p2();
      painter.drawLine(middle + 1.4 * out, middle + 1.7 * out);
    }
  }
  painter.setPen(risen ? QPen(rim, 1) : QPen(gold, 1.5));
  painter.setBrush(risen ? gold : QColor(40, 48, 80));
  painter.drawEllipse(middle, radius, radius);
}

void SunControl::Grab() {
  if (!std::exchange(isGrabbed, true)) {
    Q_EMIT grabbed();
  }
}

void SunControl::MoveTo(const SkyPoint& position) {
  Q_EMIT moved({WrapAzimuth(std::round(position.azimuth)),
                std::clamp(std::round(position.elevation), 0.0, 90.0)});
}

void SunControl::Release() {
  if (std::exchange(isGrabbed, false)) {
    Q_EMIT released();
  }
}

} // namespace hillshade
