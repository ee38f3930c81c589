#include "Plugin/Qt/Dock/ShadingDock.h"

#include "Plugin/Qt/Readout.h"
#include "Plugin/Qt/ShadeAction.h"
#include "Plugin/Qt/Widgets/Views.h"

#include <pqActiveObjects.h>
#include <pqApplicationCore.h>
#include <pqServerManagerModel.h>

#include <QBoxLayout>
#include <QScrollArea>
#include <QToolButton>

namespace hillshade {

ShadingDock::ShadingDock(QWidget* parent)
    : QDockWidget(tr("Shading"), parent), shadeAction(new ShadeAction(this)) {
  setObjectName("ShadingDock");
  toggleViewAction()->setIcon(QIcon(":/Hillshade/Sun.svg"));
  auto* frame = new QWidget;
  frame->setObjectName("Frame");
  frame->setMinimumWidth(std::max(320, 20 * fontMetrics().height()));
  (new QVBoxLayout(frame))->setContentsMargins(6, 4, 2, 4);
  setWidget(frame);

  soon.setSingleShot(true);
  connect(&soon, &QTimer::timeout, this, &ShadingDock::Follow);
  const auto later = [this] { soon.start(); };
  const pqActiveObjects* active = &pqActiveObjects::instance();
  connect(active, &pqActiveObjects::portChanged, this, later);
  connect(active, &pqActiveObjects::viewChanged, this, later);
  const pqServerManagerModel* model = pqApplicationCore::instance()->getServerManagerModel();
  connect(model, &pqServerManagerModel::modifiedStateChanged, this, later);
  connect(model, &pqServerManagerModel::nameChanged, this, later);
  // Whatever else decides the target, such as Baked or Live, makes a view update.
  WatchEveryView(this, [=](pqView* view) { connect(view, &pqView::updateDataEvent, this, later); });
  connect(model, &pqServerManagerModel::preItemRemoved, this, &ShadingDock::OnRemoval);
  connect(model, &pqServerManagerModel::aboutToRemoveServer, this, &ShadingDock::Clear);
}

void ShadingDock::showEvent(QShowEvent* event) {
  soon.start();
  QDockWidget::showEvent(event);
}

void ShadingDock::hideEvent(QHideEvent* event) {
  soon.start();
  QDockWidget::hideEvent(event);
}

void ShadingDock::OnRemoval(pqServerManagerModelItem* item) {
  if (qobject_cast<pqPipelineSource*>(item) || qobject_cast<pqDataRepresentation*>(item) ||
      qobject_cast<pqView*>(item)) {
    Clear();
  }
}

void ShadingDock::Clear() {
  delete contents;
  target.reset();
  soon.start();
}

void ShadingDock::Follow() {
  const auto active = isVisible() ? std::optional(Target::Active()) : std::nullopt;
  if (target == active) {
    return;
  }
  delete contents;
  target = active;
  if (active) {
    contents = MakeContents(*active);
    widget()->layout()->addWidget(contents);
  }
}

QWidget* ShadingDock::MakeContents(const Target& active) {
  auto* made = new QWidget(widget());
  made->setObjectName("Contents");
  // The dock keeps its width, or the view would change size with each selection.
  made->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* column = new QVBoxLayout(made);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(4);
  auto* caption = new QLabel(active.caption);
  caption->setObjectName("Caption");
  caption->setTextFormat(Qt::PlainText);
  caption->setWordWrap(true);
  column->addWidget(caption);
  if (active.IsEmpty()) {
    auto* shade = new QToolButton;
    shade->setObjectName("Shade");
    shade->setDefaultAction(shadeAction);
    shade->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    column->addWidget(shade, 0, Qt::AlignHCenter);
    column->addStretch();
    return made;
  }
  auto* scroll = new QScrollArea;
  scroll->setObjectName("Scroll");
  scroll->setFrameShape(QFrame::NoFrame);
  scroll->setWidgetResizable(true);
  scroll->setWidget(new ShadingPanel(active, choices, scroll));
  column->addWidget(scroll, 1);
  if (active.display) {
    column->addWidget(new Readout(active.display, active.view, made));
  }
  return made;
}

} // namespace hillshade
