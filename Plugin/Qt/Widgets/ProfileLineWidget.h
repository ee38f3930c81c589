#pragma once

#include "Plugin/Qt/Widgets/Edits.h"

#include <pqLinePropertyWidget.h>

namespace hillshade {

/// ParaView's line widget. Once its filter has been applied, a drag needs no Apply.
class ProfileLineWidget : public pqLinePropertyWidget {
  Q_OBJECT

public:
  static constexpr const char* PanelName = "hillshade_profile_line";

  ProfileLineWidget(vtkSMProxy* filter, vtkSMPropertyGroup* group, QWidget* panel);

private:
  Drag drag;
  /// Whether nothing else waited for Apply when the drag began.
  bool wasApplied = false;
};

} // namespace hillshade
