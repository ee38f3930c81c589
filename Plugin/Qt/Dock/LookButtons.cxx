#include "Plugin/Qt/Dock/LookButtons.h"

#include "Plugin/Proxies/Display/Controls.h"
#include "Plugin/Proxies/Display/ReadyLooks.h"
#include "Plugin/Qt/Widgets/Views.h"
#include "vtkHillshade.h"

#include <pqUndoStack.h>
#include <vtkColorTransferFunction.h>
#include <vtkDataArray.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkSMTransferFunctionPresets.h>
#include <vtk_jsoncpp.h>

#include <QHBoxLayout>
#include <QPixmapCache>
#include <QToolButton>

#include <cstring>

namespace hillshade {
namespace {

/// Twice the size on screen, for fine displays.
constexpr QSize ThumbnailSize(128, 72);

/// A small range of mountains, from 0 to about 30 cells high.
vtkSmartPointer<vtkImageData> SampleMountains() {
  const vtkNew<vtkImageData> grid;
  grid->SetDimensions(ThumbnailSize.width(), ThumbnailSize.height(), 1);
  grid->AllocateScalars(VTK_FLOAT, 1);
  grid->GetPointData()->GetScalars()->SetName("Elevation");
  auto* next = static_cast<float*>(grid->GetScalarPointer());
  for (int y = 0; y < ThumbnailSize.height(); ++y) {
    for (int x = 0; x < ThumbnailSize.width(); ++x) {
      double ridges = 0;
      for (int octave = 0; octave < 5; ++octave) {
        const double length = 26 / std::pow(1.7, octave);
        const double turn = 2.4 * octave + 2;
        const double along = (x * std::cos(turn) + y * std::sin(turn)) / length;
        const double across = (y * std::cos(turn) - x * std::sin(turn)) / length;
        ridges += length * std::pow(0.7, octave) *
                  (1 - std::abs(std::sin(along + 0.6 * std::sin(1.7 * across) + 0.5)));
      }
      *next++ = static_cast<float>(0.75 * ridges *
                                   std::exp(-std::pow(std::hypot(x - 60, 1.3 * (y - 38)) / 60, 2)));
    }
  }
  return grid;
}

/// Shaded by the filter itself, so that it is what the look gives.
QPixmap ThumbnailOf(const ReadyLook& look) {
  const vtkNew<vtkColorTransferFunction> colors;
  const Json::Value stops = vtkSMTransferFunctionPresets::GetInstance()->GetFirstPresetWithName(
      "Hillshade Land")["RGBPoints"];
  for (Json::ArrayIndex stop = 0; stop < stops.size(); stop += 4) {
    const auto channel = [&](int index) {
      return look.isColored ? stops[stop + index].asDouble() : 1;
    };
    colors->AddRGBPoint(30 * stops[stop].asDouble() / stops[stops.size() - 4].asDouble(),
                        channel(1), channel(2), channel(3));
  }
  const vtkNew<vtkHillshade> filter;
  filter->SetInputDataObject(SampleMountains());
  filter->SetColorMap(colors);
  filter->SetSetting("Coordinates", static_cast<double>(Coordinates::Cartesian));
  for (const auto& [name, values] : look.settings) {
    if (values.size() == 1) {
      filter->SetSetting(name.c_str(), values[0]);
    } else {
      filter->SetSetting(name.c_str(), values[0], values[1], values[2]);
    }
  }
  filter->Update();
  vtkDataArray* pixels = vtkDataSet::SafeDownCast(filter->GetOutputDataObject(0))
                             ->GetPointData()
                             ->GetArray("hillshade");
  QImage picture(ThumbnailSize, QImage::Format_RGBA8888);
  for (int y = 0; y < picture.height(); ++y) {
    std::memcpy(picture.scanLine(picture.height() - 1 - y),
                pixels->GetVoidPointer(vtkIdType{y} * picture.bytesPerLine()),
                picture.bytesPerLine());
  }
  return QPixmap::fromImage(picture);
}

} // namespace

LookButtons::LookButtons(vtkSMProxy* shader, QWidget* parent) : QWidget(parent) {
  setObjectName("Looks");
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(0, 0, 0, 0);
  row->setSpacing(0);
  for (const ReadyLook& look : ReadyLooks()) {
    if (!look.isColored && !IsHillshadeDisplay(shader)) {
      continue;
    }
    QPixmap thumbnail;
    if (const QString key = QString("Hillshade look ") + look.name;
        !QPixmapCache::find(key, &thumbnail)) {
      QPixmapCache::insert(key, thumbnail = ThumbnailOf(look));
    }
    auto* button = new QToolButton;
    button->setObjectName(look.name);
    button->setText(look.name);
    button->setIcon(thumbnail);
    button->setIconSize(ThumbnailSize / 2);
    button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    button->setAutoRaise(true);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    connect(button, &QToolButton::clicked, this, [&look, shader] {
      BEGIN_UNDO_SET(tr("Change Look"));
      TakeLook(look, shader);
      DrawChangedViews();
      END_UNDO_SET();
    });
    row->addWidget(button, 1);
  }
}

} // namespace hillshade
