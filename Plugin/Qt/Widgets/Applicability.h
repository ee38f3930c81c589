#pragma once

#include <pqPropertyWidget.h>

namespace hillshade {

/// Whether a property applies at present, by the decorators in its XML. It is never shown, and is a
/// widget only because decorators need one.
class Applicability : public pqPropertyWidget {
  Q_OBJECT

public:
  Applicability(vtkSMProxy* owner, vtkSMProperty* subject, QWidget* parent);

  bool Holds() const;

Q_SIGNALS:
  void changed();
};

} // namespace hillshade
