#pragma once

#include "Core/Geo/SkyDome.h"

#include <QWidget>

class QPainter;

namespace hillshade {

/// Something that shows the sun and lets it be dragged.
class SunControl : public QWidget {
  Q_OBJECT

public:
  using QWidget::QWidget;

  void SetSun(const SkyPoint& position);

Q_SIGNALS:
  void grabbed();
  void moved(const hillshade::SkyPoint& position);
  void released();

protected:
  /// A sun that has set is drawn hollow.
  void PaintSun(QPainter& painter, const QPointF& middle, double radius) const;

  void Grab();
  /// To whole degrees, which read well in the fields and in a trace.
  void MoveTo(const SkyPoint& position);
  void Release();
  bool IsGrabbed() const { return isGrabbed; }

  void hideEvent(QHideEvent*) override { Release(); }

  SkyPoint sun;

private:
  bool isGrabbed = false;
};

} // namespace hillshade
