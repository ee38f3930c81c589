#pragma once

#include "Core/Geo/SkyDome.h"
#include "Plugin/Qt/Widgets/LiveWidget.h"

#include <QPointer>

class QDoubleSpinBox;

namespace hillshade {

class SunControl;

/// The panel's widget for SunAzimuth and SunElevation: the dial, and a field for each.
class SunWidget : public LiveWidget {
  Q_OBJECT

public:
  static constexpr const char* PanelName = "hillshade_sun";

  SunWidget(vtkSMProxy* owner, QWidget* parent);

  /// Has a control show and move the same sun.
  void Attach(SunControl* control);

  void apply() override;

  /// Hides a row for SunElevation whenever its panel shows a SunWidget, which has that field.
  static void HideDuplicate(pqPropertyWidget* row);

protected:
  void Refresh() override;

private:
  /// While SunTime places the sun, it is where that puts it.
  SkyPoint Shown() const;
  void Move(const SkyPoint& sun);

  vtkSMProperty* azimuth;
  vtkSMProperty* elevation;
  vtkSMProperty* time;
  vtkSMProperty* inUse;
  QDoubleSpinBox* azimuthField;
  QDoubleSpinBox* elevationField;
  QList<QPointer<SunControl>> controls;
};

} // namespace hillshade
