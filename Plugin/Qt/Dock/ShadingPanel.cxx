#include "Plugin/Qt/Dock/ShadingPanel.h"

#include "Plugin/Proxies/Display/Controls.h"
#include "Plugin/Qt/Dock/LookButtons.h"
#include "Plugin/Qt/Dock/Swatches.h"
#include "Plugin/Qt/Sun/SunHandle.h"
#include "Plugin/Qt/Sun/SunWidget.h"
#include "Plugin/Qt/Widgets/Applicability.h"
#include "Plugin/Qt/Widgets/LayerSlider.h"
#include "vtkSMShadedRelief.h"

#include <pqCoreUtilities.h>
#include <pqPipelineSource.h>
#include <pqProxyWidget.h>
#include <pqRenderView.h>
#include <pqUndoStack.h>
#include <vtkCommand.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>

#include <QCheckBox>
#include <QGridLayout>
#include <QSlider>

namespace hillshade {

ShadingPanel::ShadingPanel(const Target& driven, bool& handleChoice, QWidget* parent)
    : QWidget(parent), target(driven), handleIsOn(handleChoice), column(new QVBoxLayout(this)) {
  setObjectName("Panel");
  column->setContentsMargins(0, 0, 4, 0);
  column->setSpacing(4);
  if (target.layerChooser || target.hasTimeSteps) {
    AddHeading(tr("Layer"));
  }
  if (target.layerChooser) {
    column->addWidget(LayerSlider::ForLayers(target.layerChooser, this));
  }
  if (target.hasTimeSteps) {
    column->addWidget(
        LayerSlider::ForTimes(target.source->getServer(), target.source->getProxy(), this));
  }
  if (target.shader) {
    AddLight();
  }
  if (target.display) {
    AddGeometry();
  }
  if (target.hasColorMap) {
    AddHeading(tr("Colors"));
    column->addWidget(new Swatches(target.shader, this));
    AddRows("Colors", target.shader, {"ColorBySlope", "EqualizeColors", "ContourInterval"});
  }
  if (target.display) {
    AddRows("Lines", target.display, {"ContourLines"});
  }
  column->addStretch(1);
}

ShadingPanel::~ShadingPanel() {
  delete handle;
}

void ShadingPanel::AddHeading(const QString& text) {
  column->addWidget(pqProxyWidget::newGroupLabelWidget(text, this));
}

pqProxyWidget* ShadingPanel::AddRows(const char* name, vtkSMProxy* proxy,
                                     std::initializer_list<const char*> properties) {
  QStringList names;
  for (const char* each : properties) {
    names << QString::fromStdString(ShadingName(proxy, each));
  }
  auto* rows = new pqProxyWidget(proxy, names, false, this);
  rows->setObjectName(name);
  rows->setApplyChangesImmediately(true);
  rows->filterWidgets(true);
  // The labels of all sections line up.
  qobject_cast<QGridLayout*>(rows->layout())
      ->setColumnMinimumWidth(0, fontMetrics().horizontalAdvance("Shadow Softness "));
  connect(rows, &pqProxyWidget::changeFinished, this, &DrawChangedViews);
  MakeSlidersLive(rows);
  column->addWidget(rows);
  return rows;
}

/// ParaView's own sliders apply only when they are let go.
void ShadingPanel::MakeSlidersLive(pqProxyWidget* rows) {
  for (pqPropertyWidget* row : rows->findChildren<pqPropertyWidget*>()) {
    auto* slider = row->findChild<QSlider*>();
    if (!slider || qobject_cast<LiveWidget*>(row)) {
      continue;
    }
    connect(slider, &QSlider::sliderPressed, this,
            [this, row] { drag.Begin(tr("Change Shading"), row->proxy()); });
    connect(slider, &QSlider::sliderReleased, this, [this] { drag.End(); });
    connect(row, &pqPropertyWidget::changeAvailable, this, [this, row] {
      if (drag.IsActive()) {
        drag.Move([row] { row->apply(); });
      }
    });
  }
}

void ShadingPanel::AddLight() {
  AddHeading(tr("Light"));
  if (ShadingProperty(target.shader, "Style")) {
    column->addWidget(new LookButtons(target.shader, this));
  }
  AddRows("Style", target.shader, {"Style", "VATTerrain", "ReliefRadius", "TextureDetail"});
  const pqProxyWidget* sun =
      AddRows("Sun", target.shader, {"SunAzimuth", "SunElevation", "SunTime"});
  if (auto* dial = sun->findChild<SunWidget*>(); dial && target.display) {
    AddViewOptions(dial);
  }
  // A display's exaggeration also lifts it, so that one goes with the geometry.
  AddRows("Shading", target.shader,
          {"CastShadows", "ShadowSoftness", "SkyShading", "Ambient", "Gain", "Haze",
           "Generalization", target.shader == target.display ? "" : "VerticalExaggeration"});
}

void ShadingPanel::AddViewOptions(SunWidget* dial) {
  followCamera = AddRows("Camera", target.display, {"FollowCamera"});
  handle = new SunHandle(target.display, target.view);
  dial->Attach(handle);
  showHandle = new QCheckBox(tr("Sun Handle in the View"));
  showHandle->setObjectName("ShowHandle");
  showHandle->setToolTip(tr("Shows a sun in the view to drag. It is not in saved pictures."));
  showHandle->setChecked(handleIsOn);
  column->addWidget(showHandle);
  sunMatters = new Applicability(target.shader, ShadingProperty(target.shader, "SunAzimuth"), this);
  connect(sunMatters, &Applicability::changed, this, &ShadingPanel::RefreshViewOptions);
  connect(showHandle, &QCheckBox::toggled, this, &ShadingPanel::RefreshViewOptions);
  if (vtkSMProperty* time = ShadingProperty(target.shader, "SunTime")) {
    pqCoreUtilities::connect(time, vtkCommand::ModifiedEvent, this, SLOT(RefreshViewOptions()));
  }
  RefreshViewOptions();
}

void ShadingPanel::RefreshViewOptions() {
  vtkSMProperty* time = ShadingProperty(target.shader, "SunTime");
  const bool timed = time && qstrlen(vtkSMPropertyHelper(time).GetAsString()) > 0;
  handleIsOn = showHandle->isChecked();
  followCamera->setVisible(sunMatters->Holds() && !timed);
  showHandle->setVisible(sunMatters->Holds());
  if (handle) {
    handle->setVisible(sunMatters->Holds() && handleIsOn);
  }
}

void ShadingPanel::AddGeometry() {
  AddHeading(tr("Shape"));
  pqProxyWidget* geometry = AddRows("Geometry", target.display, {"Geometry"});
  AddRows("Lift", target.display, {"VerticalExaggeration", "Base", "Sky"});
  AddRows("Section", target.display, {"SectionExaggeration"});
  // The new shape and the camera's move are one undo step.
  geometry->setApplyChangesImmediately(false);
  connect(geometry, &pqProxyWidget::changeFinished, this, [this, geometry] {
    BEGIN_UNDO_SET(tr("Change Geometry"));
    geometry->apply();
    const vtkNew<vtkSMShadedRelief> relief;
    relief->SetDisplay(target.display);
    relief->SetView(target.view->getProxy());
    relief->RevealRelief();
    END_UNDO_SET();
    target.view->render();
  });
}

} // namespace hillshade
