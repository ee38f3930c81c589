#include "Plugin/Qt/Sun/SunDial.h"

#include <QKeyEvent>
#include <QPainter>

namespace hillshade {
namespace {

constexpr int Side = 152;
constexpr double Radius = 60;
constexpr QPointF Middle(Side / 2.0, Side / 2.0);

QPointF PlaceOf(double azimuth, double radius) {
  return Middle + QLineF::fromPolar(radius, 90 - azimuth).p2();
}

double RadiusAt(double elevation) {
  return Radius * (1 - std::max(elevation, 0.0) / 90);
}

void PaintSky(QPainter& painter, const SkyPoint& sun) {
  const bool day = sun.elevation >= 0;
  QRadialGradient sky(Middle, Radius);
  sky.setColorAt(0, day ? QColor(58, 122, 200) : QColor(18, 24, 52));
  sky.setColorAt(0.7, day ? QColor(112, 168, 224) : QColor(32, 44, 84));
  sky.setColorAt(1, day ? QColor(176, 208, 236) : QColor(58, 70, 112));
  QRadialGradient glow(PlaceOf(sun.azimuth, RadiusAt(sun.elevation)), 0.7 * Radius);
  const QColor light = sun.elevation < 15 ? QColor(255, 196, 130) : QColor(255, 246, 214);
  glow.setColorAt(0, QColor(light.red(), light.green(), light.blue(), day ? 190 : 40));
  glow.setColorAt(1, QColor(light.red(), light.green(), light.blue(), 0));
  painter.setPen(Qt::NoPen);
  for (const QRadialGradient& layer : {sky, glow}) {
    painter.setBrush(layer);
    painter.drawEllipse(Middle, Radius, Radius);
  }
  painter.setBrush(Qt::NoBrush);
  painter.setPen(QColor(255, 255, 255, 90));
  for (const double elevation : {30, 60}) {
    painter.drawEllipse(Middle, RadiusAt(elevation), RadiusAt(elevation));
  }
  for (const double azimuth : {0, 45, 90, 135}) {
    painter.drawLine(PlaceOf(azimuth, Radius), PlaceOf(azimuth, -Radius));
  }
}

} // namespace

SunDial::SunDial(QWidget* parent) : SunControl(parent) {
  setObjectName("Dial");
  setAccessibleName(tr("Sun dial"));
  setToolTip(tr("Drag the sun, or use the arrow keys. The middle is overhead and the rim is the "
                "horizon."));
  setFixedSize(Side, Side);
  setFocusPolicy(Qt::StrongFocus);
  setCursor(Qt::PointingHandCursor);
}

void SunDial::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setOpacity(isEnabled() ? 1 : 0.4);
  PaintSky(painter, sun);
  painter.setPen(hasFocus() ? QPen(palette().highlight(), 2) : QPen(palette().mid(), 1));
  painter.drawEllipse(Middle, Radius, Radius);

  QFont letters = font();
  letters.setPixelSize(11);
  painter.setFont(letters);
  painter.setPen(palette().windowText().color());
  double azimuth = 0;
  for (const QString& letter : {tr("N"), tr("E"), tr("S"), tr("W")}) {
    painter.drawText(QRectF(PlaceOf(azimuth, Radius + 9) - QPointF(8, 8), QSizeF(16, 16)),
                     Qt::AlignCenter, letter);
    azimuth += 90;
  }
  PaintSun(painter, PlaceOf(sun.azimuth, RadiusAt(sun.elevation)), 7);
}

void SunDial::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton) {
    Grab();
    mouseMoveEvent(event);
  }
}

void SunDial::mouseMoveEvent(QMouseEvent* event) {
  if (IsGrabbed()) {
    const QPointF offset = event->pos() - Middle;
    MoveTo({offset.isNull() ? sun.azimuth : AzimuthOf(offset.x(), -offset.y()),
            90 * (1 - std::hypot(offset.x(), offset.y()) / Radius)});
  }
}

void SunDial::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton) {
    Release();
  }
}

void SunDial::keyPressEvent(QKeyEvent* event) {
  const auto along = [&](Qt::Key less, Qt::Key more) {
    const int step = event->modifiers().testFlag(Qt::ShiftModifier) ? 1 : 5;
    return event->key() == more ? step : event->key() == less ? -step : 0;
  };
  const int turn = along(Qt::Key_Left, Qt::Key_Right);
  const int rise = along(Qt::Key_Down, Qt::Key_Up);
  if (turn == 0 && rise == 0) {
    SunControl::keyPressEvent(event);
    return;
  }
  Grab(); // a held key is one drag
  MoveTo({sun.azimuth + turn, sun.elevation + rise});
}

void SunDial::keyReleaseEvent(QKeyEvent* event) {
  if (!event->isAutoRepeat() && event->key() >= Qt::Key_Left && event->key() <= Qt::Key_Down) {
    Release();
  }
  SunControl::keyReleaseEvent(event);
}

void SunDial::focusOutEvent(QFocusEvent* event) {
  Release();
  SunControl::focusOutEvent(event);
}

} // namespace hillshade
