#include "Plugin/Qt/Dock/ShadingPanel.h"

#include "Plugin/Proxies/Display/Controls.h"
#include "Plugin/Qt/Dock/LookButtons.h"
#include "Plugin/Qt/Dock/Pages.h"
#include "Plugin/Qt/Dock/Swatches.h"
#include "Plugin/Qt/Sun/SunHandle.h"
#include "Plugin/Qt/Sun/SunValues.h"
#include "Plugin/Qt/Sun/SunWidget.h"
#include "Plugin/Qt/Widgets/Applicability.h"
#include "Plugin/Qt/Widgets/LayerSlider.h"
#include "Plugin/Qt/Widgets/Views.h"
#include "vtkSMShadedRelief.h"

#include <pqCoreUtilities.h>
#include <pqPipelineSource.h>
#include <pqProxyWidget.h>
#include <pqRenderView.h>
#include <pqUndoStack.h>
#include <vtkCommand.h>
#include <vtkSMProperty.h>
#include <vtkSMProxy.h>

#include <QCheckBox>
#include <QGridLayout>
#include <QSlider>

namespace hillshade {

ShadingPanel::ShadingPanel(const Target& driven, Choices& kept, QWidget* parent)
    : QWidget(parent), target(driven), choices(kept) {
  setObjectName("Panel");
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 4, 0);
  column->setSpacing(4);
  if (target.layerChooser) {
    column->addWidget(LayerSlider::ForLayers(target.layerChooser, this));
  }
  if (target.timed) {
    column->addWidget(LayerSlider::ForTimes(target.source->getServer(), target.timed, this));
  }
  auto* pages = new Pages(choices.page, this);
  column->addWidget(pages);
  column->addStretch(1);
  if (target.shader) {
    AddLight(pages->Add("Light", tr("Light")));
    AddShading(pages->Add("Shading", tr("Shading")));
  }
  if (target.display) {
    AddShape(pages->Add("Shape", tr("Shape")));
  }
  if (target.hasColorMap || (target.display && !target.IsCloud())) {
    AddColors(pages->Add("Colors", tr("Colors")));
  }
}

ShadingPanel::~ShadingPanel() {
  delete handle;
}

pqProxyWidget* ShadingPanel::AddRows(QLayout* page, const char* name, vtkSMProxy* proxy,
                                     const std::vector<const char*>& properties) {
  QStringList names;
  for (const char* each : properties) {
    names << QString::fromStdString(ShadingName(proxy, each));
  }
  auto* rows = new pqProxyWidget(proxy, names, false, this);
  rows->setObjectName(name);
  rows->setApplyChangesImmediately(true);
  rows->filterWidgets(true);
  // The labels of all rows line up.
  qobject_cast<QGridLayout*>(rows->layout())
      ->setColumnMinimumWidth(0, fontMetrics().horizontalAdvance("Shadow Softness "));
  connect(rows, &pqProxyWidget::changeFinished, this, &DrawChangedViews);
  MakeSlidersLive(rows);
  page->addWidget(rows);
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

void ShadingPanel::AddLight(QLayout* page) {
  if (!target.IsCloud()) {
    page->addWidget(new LookButtons(target.shader, this));
  }
  AddRows(page, "Style", target.shader, {"Style", "VATTerrain", "ReliefRadius", "TextureDetail"});
  const pqProxyWidget* sun =
      AddRows(page, "Sun", target.shader, {"SunAzimuth", "SunElevation", "SunTime"});
  if (auto* dial = sun->findChild<SunWidget*>(); dial && target.display) {
    AddViewOptions(page, dial);
  }
}

void ShadingPanel::AddShading(QLayout* page) {
  std::vector properties = {"CastShadows", "ShadowSoftness", "SkyShading",    "Ambient",
                            "Gain",        "Haze",           "Generalization"};
  // A display's exaggeration also lifts it, so that one goes with the shape.
  if (target.shader != target.display) {
    properties.push_back("VerticalExaggeration");
  }
  AddRows(page, "Rows", target.shader, properties);
}

void ShadingPanel::AddColors(QLayout* page) {
  if (target.hasColorMap) {
    page->addWidget(new Swatches(target.shader, this));
    AddRows(page, "Rows", target.shader, {"ColorBySlope", "EqualizeColors", "ContourInterval"});
  }
  if (target.display && !target.IsCloud()) {
    AddRows(page, "Lines", target.display, {"ContourLines"});
  }
}

void ShadingPanel::AddViewOptions(QLayout* page, SunWidget* dial) {
  followCamera = AddRows(page, "Camera", target.display, {"FollowCamera"});
  handle = new SunHandle(target.display, target.view);
  dial->Attach(handle);
  showHandle = new QCheckBox(tr("Sun Handle in the View"));
  showHandle->setObjectName("ShowHandle");
  showHandle->setToolTip(tr("Shows a sun in the view to drag. It is not in saved pictures."));
  showHandle->setChecked(choices.handleIsOn);
  page->addWidget(showHandle);
  sunMatters = new Applicability(target.shader, ShadingProperty(target.shader, "SunAzimuth"), this);
  connect(sunMatters, &Applicability::changed, this, &ShadingPanel::RefreshViewOptions);
  connect(showHandle, &QCheckBox::toggled, this, &ShadingPanel::RefreshViewOptions);
  if (vtkSMProperty* time = ShadingProperty(target.shader, "SunTime")) {
    pqCoreUtilities::connect(time, vtkCommand::ModifiedEvent, this, SLOT(RefreshViewOptions()));
  }
  RefreshViewOptions();
}

void ShadingPanel::RefreshViewOptions() {
  const bool timed = IsTimed(ShadingProperty(target.shader, "SunTime"));
  choices.handleIsOn = showHandle->isChecked();
  followCamera->setVisible(sunMatters->Holds() && !timed);
  showHandle->setVisible(sunMatters->Holds());
  if (handle) {
    handle->setVisible(sunMatters->Holds() && choices.handleIsOn);
  }
}

void ShadingPanel::AddShape(QLayout* page) {
  pqProxyWidget* geometry = AddRows(page, "Geometry", target.display, {"Geometry"});
  AddRows(page, "Lift", target.display,
          target.IsCloud() ? std::vector{"VerticalExaggeration", "Sky", "FillGaps"}
                           : std::vector{"VerticalExaggeration", "Base", "Sky"});
  AddRows(page, "Section", target.display, {"SectionExaggeration"});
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
