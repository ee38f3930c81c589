#pragma once

#include "Plugin/Qt/Sun/SunControl.h"

#include <vtkWeakPointer.h>

class pqRenderView;
class vtkSMProxy;

namespace hillshade {

/// A sun on a dome over the middle of a render view, turning with the camera. It lies over the
/// view's widget, so it needs no rendering and stays out of saved pictures.
class SunHandle : public SunControl {
public:
  SunHandle(vtkSMProxy* shownDisplay, pqRenderView* shownIn);

protected:
  void paintEvent(QPaintEvent* event) override;
  /// Takes those of the view's pointer events that are meant for the sun.
  bool eventFilter(QObject* watched, QEvent* event) override;

private:
  void FollowView();
  double Radius() const;
  QPointF PlaceOf(const SkyPoint& point) const;

  vtkWeakPointer<vtkSMProxy> display;
  vtkWeakPointer<vtkSMProxy> view;
  SkyDome dome;
  /// From the pointer to the sun that it holds.
  QPointF grip;
};

} // namespace hillshade
