#include "Plugin/Qt/HillshadeInterfaces.h"

#include "Plugin/Qt/Dock/ShadingDock.h"
#include "Plugin/Qt/Redraws.h"
#include "Plugin/Qt/Sun/SunTimeWidget.h"
#include "Plugin/Qt/Sun/SunWidget.h"
#include "Plugin/Qt/Widgets/ProfileLineWidget.h"

#include <vtkSMProperty.h>
#include <vtkSMPropertyGroup.h>

#include <QToolBar>

using namespace hillshade;

QDockWidget* HillshadeInterfaces::dockWindow(QWidget* window) {
  if (!dock) {
    dock = new ShadingDock(window);
    RedrawAsTilesArrive(dock);
  }
  return dock;
}

QToolBar* HillshadeInterfaces::toolBar(QWidget* window) {
  auto* bar = new QToolBar(tr("Hillshade"), window);
  bar->setObjectName("HillshadeToolbar");
  QAction* showDock = dockWindow(window)->toggleViewAction();
  showDock->setObjectName("ShowShadingDock");
  bar->addActions({dock->ShadedReliefAction(), showDock});
  return bar;
}

pqPropertyWidget* HillshadeInterfaces::createWidgetForProperty(vtkSMProxy* proxy,
                                                               vtkSMProperty* property,
                                                               QWidget* panel) {
  const QByteArray name = property->GetPanelWidget();
  if (name == SunWidget::PanelName) {
    return new SunWidget(proxy, panel);
  }
  return name == SunTimeWidget::PanelName ? new SunTimeWidget(proxy, panel) : nullptr;
}

pqPropertyWidget* HillshadeInterfaces::createWidgetForPropertyGroup(vtkSMProxy* proxy,
                                                                    vtkSMPropertyGroup* group,
                                                                    QWidget* panel) {
  return QByteArray(group->GetPanelWidget()) == ProfileLineWidget::PanelName
             ? new ProfileLineWidget(proxy, group, panel)
             : nullptr;
}

void HillshadeInterfaces::createDefaultWidgetDecorators(pqPropertyWidget* widget) {
  SunWidget::HideDuplicate(widget);
}
