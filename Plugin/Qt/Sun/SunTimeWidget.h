#pragma once

#include "Plugin/Qt/Widgets/LiveWidget.h"

#include <QDateTime>

#include <optional>

class QCheckBox;
class QDateEdit;
class QDoubleSpinBox;
class QSlider;
class QTimeEdit;

namespace hillshade {

/// The panel's widget for SunTime: a date, a time and a slider through the local day. It asks for
/// SunLocation where the data has none.
class SunTimeWidget : public LiveWidget {
  Q_OBJECT

public:
  static constexpr const char* PanelName = "hillshade_time";

  SunTimeWidget(vtkSMProxy* owner, QWidget* parent);

protected:
  void Refresh() override;

private:
  /// Longitude and latitude, as given or else from the data.
  std::optional<QPointF> Place() const;
  /// By how much the mean solar time of the place is ahead of UTC.
  int SecondsAhead() const;
  QDateTime Moment() const;
  void SetMoment(const QDateTime& moment);
  void SetLocalTime(const QDate& day, int minutes);
  void Switch(bool on);

  vtkSMProperty* time;
  vtkSMProperty* location;
  vtkSMProperty* locationInUse;
  QCheckBox* enabled;
  QWidget* details;
  QDateEdit* date;
  QTimeEdit* clock;
  QSlider* dayTime;
  QWidget* place;
  QDoubleSpinBox* longitude;
  QDoubleSpinBox* latitude;
};

} // namespace hillshade
