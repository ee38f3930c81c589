#include "Plugin/Qt/Widgets/LayerSlider.h"

#include "Plugin/Proxies/Colors/MapConsumers.h"
#include "Plugin/Proxies/Display/Controls.h"
#include "Plugin/Qt/Widgets/Views.h"

#include <pqCoreUtilities.h>
#include <pqServer.h>
#include <pqTimeKeeper.h>
#include <pqUndoStack.h>
#include <vtkCommand.h>
#include <vtkSMParaViewPipelineController.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>
#include <vtkSMSession.h>
#include <vtkWeakPointer.h>

#include <QGridLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

#include <algorithm>

namespace hillshade {
namespace {

constexpr int MillisecondsPerLayer = 125;

/// Empty unless `time` is one of the reader's steps and has a date.
QString DateAt(vtkSMProxy* reader, double time) {
  if (!reader->GetProperty("TimestepDates")) {
    return {};
  }
  const vtkSMPropertyHelper dates(reader, "TimestepDates");
  const std::vector<double> times = vtkSMPropertyHelper(reader, "TimestepValues").GetDoubleArray();
  const auto step =
      static_cast<unsigned>(std::find(times.begin(), times.end(), time) - times.begin());
  return step < dates.GetNumberOfElements() ? dates.GetAsString(step) : "";
}

} // namespace

LayerSlider* LayerSlider::ForLayers(vtkSMProxy* chooser, QWidget* parent) {
  const auto valueOf = [chooser](const char* name) {
    return vtkSMPropertyHelper(ShadingProperty(chooser, name));
  };
  auto* made = new LayerSlider({chooser, [=] { return valueOf("LayerRange").GetAsInt(1); },
                                [=] { return valueOf("Layer").GetAsInt(); },
                                [=] { return QString(valueOf("LayerCoordinate").GetAsString()); },
                                [=](int layer) {
                                  valueOf("Layer").Set(layer);
                                  chooser->UpdateVTKObjects();
                                }},
                               parent);
  made->setObjectName("Layers");
  for (const char* name : {"Layer", "LayerRange", "LayerCoordinate"}) {
    made->Watch(chooser, ShadingName(chooser, name));
  }
  return made;
}

LayerSlider* LayerSlider::ForTimes(pqServer* server, vtkSMProxy* source, QWidget* parent) {
  pqTimeKeeper* clock = server->getTimeKeeper();
  vtkSMProxy* scene =
      vtkNew<vtkSMParaViewPipelineController>()->GetAnimationScene(server->session());
  auto* made = new LayerSlider(
      {scene, [=] { return clock->getNumberOfTimeStepValues() - 1; },
       [=] { return clock->getTimeStepValueIndex(clock->getTime()); },
       [clock, shown = vtkWeakPointer<vtkSMProxy>(source)] {
         const QString date = shown ? DateAt(ReaderOf(shown), clock->getTime()) : QString();
         return date.isEmpty() ? tr("time = %1").arg(clock->getTime(), 0, 'g', 10) : date;
       },
       [=](int step) {
         vtkSMPropertyHelper(scene, "AnimationTime").Set(clock->getTimeStepValue(step));
         scene->UpdateVTKObjects();
       }},
      parent);
  made->setObjectName("Times");
  for (const char* name : {"Time", "TimestepValues"}) {
    made->Watch(clock->getProxy(), name);
  }
  return made;
}

LayerSlider::LayerSlider(Layers steps, QWidget* parent)
    : QWidget(parent), layers(std::move(steps)), play(new QToolButton),
      slider(new QSlider(Qt::Horizontal)), coordinate(new QLabel) {
  QIcon icon(":/pqWidgets/Icons/pqVcrPlay.svg");
  icon.addFile(":/pqWidgets/Icons/pqVcrPause.svg", {}, QIcon::Normal, QIcon::On);
  play->setObjectName("Play");
  play->setIcon(icon);
  play->setToolTip(tr("Play"));
  play->setCheckable(true);
  slider->setObjectName("Slider");
  slider->setPageStep(1);
  coordinate->setObjectName("Coordinate");
  coordinate->setTextFormat(Qt::PlainText);
  coordinate->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setVerticalSpacing(0);
  grid->addWidget(play, 0, 0, 2, 1);
  grid->addWidget(slider, 0, 1);
  grid->addWidget(coordinate, 1, 1);

  connect(slider, &QSlider::sliderPressed, this, [this] {
    play->setChecked(false);
    drag.Begin(tr("Change Layer"), layers.proxy);
  });
  connect(slider, &QSlider::sliderReleased, this, [this] { drag.End(); });
  connect(slider, &QSlider::valueChanged, this, &LayerSlider::Select);
  connect(play, &QToolButton::toggled, this, &LayerSlider::Play);
  frames.setInterval(MillisecondsPerLayer);
  connect(&frames, &QTimer::timeout, this, [this] {
    const pqScopedUndoExclude unrecorded;
    layers.select(layers.current() < layers.last() ? layers.current() + 1 : 0);
    DrawChangedViews();
  });
  Refresh();
}

void LayerSlider::Watch(vtkSMProxy* proxy, const std::string& name) {
  pqCoreUtilities::connect(proxy->GetProperty(name.c_str()), vtkCommand::ModifiedEvent, this,
                           SLOT(Refresh()), Qt::QueuedConnection);
}

void LayerSlider::Refresh() {
  const QSignalBlocker quiet(slider);
  slider->setMaximum(layers.last());
  if (!drag.IsActive()) {
    slider->setValue(layers.current());
  }
  coordinate->setText(QString("%1   (%2 / %3)")
                          .arg(layers.coordinate(), QString::number(layers.current()),
                               QString::number(layers.last())));
}

void LayerSlider::Select(int layer) {
  const bool isStep = !drag.IsActive();
  drag.Begin(tr("Change Layer"), layers.proxy);
  drag.Move([this, layer] { layers.select(layer); });
  if (isStep) {
    drag.End();
  }
}

void LayerSlider::Play(bool on) {
  if (on) {
    layerBeforePlay = layers.current();
    frames.start();
    return;
  }
  // An Edit cannot stay open while the user does other things, so the whole play is recorded now.
  frames.stop();
  const int reached = layers.current();
  {
    const pqScopedUndoExclude unrecorded;
    layers.select(std::min(layerBeforePlay, layers.last()));
  }
  Select(reached);
}

} // namespace hillshade
