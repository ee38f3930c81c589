#include "Plugin/Qt/Sun/SunWidget.h"

#include "Plugin/Proxies/Display/Controls.h"
#include "Plugin/Proxies/View/CameraLight.h"
#include "Plugin/Qt/Sun/SunDial.h"
#include "Plugin/Qt/Sun/SunValues.h"
#include "Plugin/Qt/Widgets/Applicability.h"

#include <pqPropertyWidgetDecorator.h>
#include <pqUndoStack.h>
#include <vtkSMProperty.h>
#include <vtkSMUncheckedPropertyHelper.h>

#include <QBoxLayout>
#include <QDoubleSpinBox>
#include <QLabel>

namespace hillshade {
namespace {

class UnlessDialIsShown : public pqPropertyWidgetDecorator {
public:
  UnlessDialIsShown(pqPropertyWidget* row, vtkSMProperty* azimuth)
      : pqPropertyWidgetDecorator(nullptr, row),
        dial(new Applicability(row->proxy(), azimuth, row)) {
    connect(dial, &Applicability::changed, this, &pqPropertyWidgetDecorator::visibilityChanged);
  }

  bool canShowWidget(bool) const override { return !dial->Holds(); }

private:
  Applicability* dial;
};

QDoubleSpinBox* AddField(QBoxLayout* column, const QString& label, vtkSMProperty* property) {
  auto* field = new QDoubleSpinBox;
  field->setToolTip(pqPropertyWidget::getTooltip(property));
  field->setAccessibleName(label);
  field->setDecimals(1);
  field->setSuffix("°");
  field->setKeyboardTracking(false);
  column->addWidget(new QLabel(label));
  column->addWidget(field);
  return field;
}

} // namespace

SunWidget::SunWidget(vtkSMProxy* owner, QWidget* parent)
    : LiveWidget(owner, parent), azimuth(Watch("SunAzimuth")), elevation(Watch("SunElevation")),
      time(Watch("SunTime")), inUse(Watch("SunInUse")) {
  setShowLabel(false);
  setChangeAvailableAsChangeFinished(false);
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  auto* dial = new SunDial(this);
  auto* row = new QHBoxLayout(this);
  auto* fields = new QVBoxLayout;
  row->setContentsMargins(0, 0, 0, 0);
  row->addWidget(dial);
  row->addLayout(fields, 1);
  fields->setSpacing(2);
  fields->addStretch();
  azimuthField = AddField(fields, tr("Sun Azimuth"), azimuth);
  fields->addSpacing(6);
  elevationField = AddField(fields, tr("Sun Elevation"), elevation);
  fields->addStretch();
  azimuthField->setObjectName("Azimuth");
  azimuthField->setRange(0, 360);
  azimuthField->setWrapping(true);
  elevationField->setObjectName("Elevation");
  elevationField->setRange(-90, 90);

  const auto edited = qOverload<double>(&QDoubleSpinBox::valueChanged);
  connect(azimuthField, edited, this, [this](double value) { Move({value, Shown().elevation}); });
  connect(elevationField, edited, this, [this](double value) { Move({Shown().azimuth, value}); });
  const auto* heightMatters = new Applicability(owner, elevation, this);
  const auto followStyle = [=] { elevationField->setEnabled(heightMatters->Holds()); };
  connect(heightMatters, &Applicability::changed, this, followStyle);
  followStyle();
  Attach(dial);
}

void SunWidget::Attach(SunControl* control) {
  controls << control;
  connect(control, &SunControl::grabbed, this, [this] { BeginDrag(tr("Move Sun")); });
  connect(control, &SunControl::moved, this, &SunWidget::Move);
  connect(control, &SunControl::released, this, &SunWidget::EndDrag);
  SunWidget::Refresh();
}

void SunWidget::HideDuplicate(pqPropertyWidget* row) {
  vtkSMProperty* turn = ShadingProperty(row->proxy(), "SunAzimuth");
  if (turn && qstrcmp(turn->GetPanelWidget(), PanelName) == 0 &&
      row->property() == ShadingProperty(row->proxy(), "SunElevation")) {
    new UnlessDialIsShown(row, turn);
  }
}

SkyPoint SunWidget::Shown() const {
  if (const auto angles =
          inUse && IsTimed(time) ? PairIn(vtkSMPropertyHelper(inUse)) : std::nullopt) {
    return {angles->x(), angles->y()};
  }
  return {vtkSMUncheckedPropertyHelper(azimuth).GetAsDouble(),
          vtkSMUncheckedPropertyHelper(elevation).GetAsDouble()};
}

void SunWidget::Refresh() {
  const SkyPoint sun = Shown();
  const QSignalBlocker quietAzimuth(azimuthField);
  const QSignalBlocker quietElevation(elevationField);
  azimuthField->setValue(sun.azimuth == 360 ? 360 : WrapAzimuth(sun.azimuth));
  elevationField->setValue(sun.elevation);
  for (const auto& control : controls) {
    if (control) {
      control->SetSun(sun);
    }
  }
}

void SunWidget::Move(const SkyPoint& sun) {
  Propose(azimuth, {sun.azimuth});
  Propose(elevation, {std::max(sun.elevation, 0.0)});
  if (time) {
    Propose(time, {QString("")});
  }
  Refresh();
  Changed();
}

void SunWidget::apply() {
  BEGIN_UNDO_SET(tr("Move Sun"));
  if (vtkSMUncheckedPropertyHelper(azimuth).GetAsDouble() !=
      vtkSMPropertyHelper(azimuth).GetAsDouble()) {
    StopFollowingCamera(proxy());
  }
  LiveWidget::apply();
  END_UNDO_SET();
}

} // namespace hillshade
