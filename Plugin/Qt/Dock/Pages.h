#pragma once

#include <QWidget>

class QTabBar;
class QVBoxLayout;

namespace hillshade {

/// Tabs over one page at a time. Unlike a QTabWidget, it is only as tall as the page on show, and
/// takes no width for a frame.
class Pages : public QWidget {
public:
  /// `choice` is the name of the page that the user last chose. It outlives this.
  Pages(QString& choice, QWidget* parent);

  /// Returns the new page's column.
  QVBoxLayout* Add(const QString& name, const QString& title);

private:
  void ShowCurrent();

  QString& chosen;
  QTabBar* tabs;
  QList<QWidget*> pages;
};

} // namespace hillshade
