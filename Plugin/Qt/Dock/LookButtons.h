#pragma once

#include <QWidget>

class vtkSMProxy;

namespace hillshade {

/// A row of thumbnails, each of which gives a display or a filter a ready look.
class LookButtons : public QWidget {
public:
  LookButtons(vtkSMProxy* shader, QWidget* parent);
};

} // namespace hillshade
