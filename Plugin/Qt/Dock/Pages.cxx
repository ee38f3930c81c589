#include "Plugin/Qt/Dock/Pages.h"

#include <QTabBar>
#include <QVBoxLayout>

namespace hillshade {

Pages::Pages(QString& choice, QWidget* parent)
    : QWidget(parent), chosen(choice), tabs(new QTabBar) {
  setObjectName("Pages");
  tabs->setObjectName("Tabs");
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(4);
  column->addWidget(tabs);
  connect(tabs, &QTabBar::currentChanged, this, [this](int index) {
    chosen = pages[index]->objectName();
    ShowCurrent();
  });
}

QVBoxLayout* Pages::Add(const QString& name, const QString& title) {
  auto* page = new QWidget(this);
  page->setObjectName(name);
  pages << page;
  layout()->addWidget(page);
  const QSignalBlocker notTheUsersChoice(tabs);
  const int index = tabs->addTab(title);
  if (name == chosen) {
    tabs->setCurrentIndex(index);
  }
  ShowCurrent();
  auto* column = new QVBoxLayout(page);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(2);
  return column;
}

void Pages::ShowCurrent() {
  for (QWidget* page : pages) {
    page->setVisible(page == pages[tabs->currentIndex()]);
  }
}

} // namespace hillshade
