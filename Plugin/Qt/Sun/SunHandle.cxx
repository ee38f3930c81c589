#include "Plugin/Qt/Sun/SunHandle.h"

#include "Plugin/Proxies/View/CameraLight.h"

#include <pqQVTKWidget.h>
#include <pqRenderView.h>
#include <vtkSMProxy.h>

#include <QMouseEvent>
#include <QPainter>

namespace hillshade {
namespace {

constexpr double SunRadius = 11;
constexpr int Margin = 28;

/// Light on a dark halo, to show on any ground.
void Outline(QPainter& painter, const QPolygonF& line, const QColor& color, Qt::PenStyle style) {
  painter.setPen(QPen(QColor(0, 0, 0, 90), 3.5));
  painter.drawPolyline(line);
  painter.setPen(QPen(color, 1.5, style));
  painter.drawPolyline(line);
}

} // namespace

SunHandle::SunHandle(vtkSMProxy* shownDisplay, pqRenderView* shownIn)
    : SunControl(shownIn->widget()), display(shownDisplay), view(shownIn->getProxy()) {
  setObjectName("SunHandle");
  setAttribute(Qt::WA_TransparentForMouseEvents);
  qobject_cast<pqQVTKWidget*>(shownIn->widget())->renderWidget()->installEventFilter(this);
  connect(shownIn, &pqView::endRender, this, &SunHandle::FollowView);
  FollowView();
}

void SunHandle::FollowView() {
  const QRect whole = parentWidget()->rect();
  const int side = std::min(whole.width(), whole.height()) * 2 / 3;
  QRect square(0, 0, side, side);
  square.moveCenter(whole.center());
  setGeometry(square);
  if (display && view) {
    dome = SkyDomeOf(display, view);
  }
  update();
}

double SunHandle::Radius() const {
  return std::max(width() / 2.0 - Margin, 1.0);
}

QPointF SunHandle::PlaceOf(const SkyPoint& point) const {
  const Point3 drawn = dome.Project(point);
  return QRectF(rect()).center() + Radius() * QPointF(drawn[0], -drawn[1]);
}

void SunHandle::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const QPointF middle = QRectF(rect()).center();
  QPolygonF horizon;
  for (int azimuth = 0; azimuth <= 360; azimuth += 4) {
    horizon << PlaceOf({1.0 * azimuth, 0});
  }
  QPolygonF climb;
  climb << middle;
  for (int step = 0; step <= 24; ++step) {
    climb << PlaceOf({sun.azimuth, sun.elevation * step / 24});
  }
  Outline(painter, horizon, Qt::white, Qt::SolidLine);
  Outline(painter, climb, Qt::white, Qt::DashLine);
  Outline(painter, QPolygonF() << middle << PlaceOf(sun), QColor(255, 205, 56), Qt::SolidLine);

  const QRectF north(PlaceOf({0, 0}) - QPointF(10, 10), QSizeF(20, 20));
  QFont letter = font();
  letter.setPixelSize(12);
  painter.setFont(letter);
  painter.setPen(Qt::white);
  painter.setBrush(QColor(40, 48, 80));
  painter.drawEllipse(north);
  painter.drawText(north, Qt::AlignCenter, tr("N"));
  PaintSun(painter, PlaceOf(sun), SunRadius);
}

bool SunHandle::eventFilter(QObject*, QEvent* event) {
  if (event->type() == QEvent::Resize) {
    FollowView();
  }
  const auto* mouse = dynamic_cast<QMouseEvent*>(event);
  if (!mouse || !isVisible()) {
    return false;
  }
  const QPointF pointer = mapFromParent(mouse->pos());
  const bool left = mouse->button() == Qt::LeftButton;
  if (left && event->type() == QEvent::MouseButtonPress &&
      QLineF(pointer, PlaceOf(sun)).length() < 2 * SunRadius) {
    grip = PlaceOf(sun) - pointer;
    Grab();
  }
  const bool taken = IsGrabbed();
  if (taken && event->type() == QEvent::MouseMove) {
    const QPointF offset = (pointer + grip - QRectF(rect()).center()) / Radius();
    MoveTo(dome.Pick({offset.x(), -offset.y()}, sun));
  } else if (left && event->type() == QEvent::MouseButtonRelease) {
    Release();
  }
  return taken;
}

} // namespace hillshade
