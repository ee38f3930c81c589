#include "Plugin/Qt/Dock/Swatches.h"

#include "Plugin/Proxies/Colors/ColorImport.h"
#include "Plugin/Qt/Widgets/Edits.h"
#include "Plugin/Qt/Widgets/Views.h"

#include <pqCoreUtilities.h>
#include <pqFileDialog.h>
#include <pqUndoStack.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>
#include <vtkSMTransferFunctionPresets.h>
#include <vtkSMTransferFunctionProxy.h>
#include <vtk_jsoncpp.h>

#include <QGridLayout>
#include <QPainter>
#include <QToolButton>

namespace hillshade {
namespace {

constexpr int Columns = 4;

/// A button that is filled with a preset's colours, at any size and pixel ratio.
class SwatchButton : public QToolButton {
public:
  explicit SwatchButton(const Json::Value& stops) : colors(0, 0, 1, 0) {
    colors.setCoordinateMode(QGradient::ObjectBoundingMode);
    const double low = stops[0].asDouble();
    const double high = stops[stops.size() - 4].asDouble();
    for (Json::ArrayIndex stop = 0; stop < stops.size(); stop += 4) {
      colors.setColorAt((stops[stop].asDouble() - low) / (high - low),
                        QColor::fromRgbF(stops[stop + 1].asFloat(), stops[stop + 2].asFloat(),
                                         stops[stop + 3].asFloat()));
    }
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  }

protected:
  void paintEvent(QPaintEvent* event) override {
    QToolButton::paintEvent(event);
    QPainter(this).fillRect(rect().adjusted(3, 3, -3, -3), colors);
  }

private:
  QLinearGradient colors;
};

} // namespace

Swatches::Swatches(vtkSMProxy* coloredProxy, QWidget* parent)
    : QWidget(parent), colored(coloredProxy) {
  setObjectName("Swatches");
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setSpacing(2);
  const auto add = [&](QWidget* button) {
    grid->setColumnStretch(grid->count() % Columns, 1);
    grid->addWidget(button, grid->count() / Columns, grid->count() % Columns);
  };
  auto* presets = vtkSMTransferFunctionPresets::GetInstance();
  // Viridis has one name in ParaView 5 and another in 6.
  for (const char* name :
       {"Hillshade Land", "Hillshade Land and Sea", "Hillshade Bathymetry", "Hillshade Grey",
        "Hillshade Spectrum", "Viridis (matplotlib)", "Viridis", "Cool to Warm"}) {
    if (presets->HasPreset(name)) {
      auto* button = new SwatchButton(presets->GetFirstPresetWithName(name)["RGBPoints"]);
      button->setObjectName(name);
      button->setAccessibleName(name);
      button->setToolTip(name);
      connect(button, &QToolButton::clicked, this, [this, name] {
        Recolor(
            [name](vtkSMProxy* map) { vtkSMTransferFunctionProxy::ApplyPreset(map, name, true); });
      });
      add(button);
    }
  }
  auto* import = new QToolButton;
  import->setObjectName("Import");
  import->setText(tr("Import…"));
  import->setToolTip(tr("Read a GMT or gdaldem color table"));
  import->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  connect(import, &QToolButton::clicked, this, &Swatches::Import);
  add(import);
}

vtkSMProxy* Swatches::MapOf(vtkSMProxy* colored) {
  const char* name = colored->GetProperty("ColorMap") ? "ColorMap" : "LookupTable";
  return vtkSMPropertyHelper(colored, name).GetAsProxy();
}

void Swatches::Recolor(const std::function<void(vtkSMProxy*)>& change) {
  if (vtkSMProxy* map = MapOf(colored)) {
    BEGIN_UNDO_SET(tr("Change Colors"));
    change(map);
    DrawChangedViews();
    END_UNDO_SET();
  }
}

void Swatches::Import() {
  // Not this widget's child: the dock may make its controls anew while the dialog is open.
  auto* dialog = new pqFileDialog(nullptr, pqCoreUtilities::mainWidget(), tr("Import Color Table"),
                                  {}, tr("Color tables (*.cpt *.txt *.clr);;All files (*)"));
  dialog->setObjectName("ImportColorTableDialog");
  dialog->setFileMode(pqFileDialog::ExistingFile);
  connect(dialog, &QDialog::accepted, this, [this, dialog] {
    Recolor([dialog](vtkSMProxy* map) {
      const Edit edit(tr("Import Color Table"), map);
      ImportColorTable(map, dialog->getSelectedFiles().front().toStdString());
    });
  });
  connect(dialog, &QDialog::finished, dialog, &QObject::deleteLater);
  dialog->open();
}

} // namespace hillshade
