#pragma once

#include "Bridge/Data/DataSummary.h"
#include "Plugin/Proxies/Colors/FitKeeper.h"

#include <set>

class vtkSMRepresentationProxy;

namespace hillshade {

/// Chooses the colours and the exaggeration of a Hillshade display from its data, and again when an
/// edit outdates them. Its representation's proxy decides when.
class DisplayLook {
public:
  explicit DisplayLook(vtkSMRepresentationProxy* owner) : representation(owner) {}

  /// On registering a coloured display, ParaView stretches the array's shared map over the new
  /// data, which would recolour what is already on show. So it has no colours from this to SetUp.
  void HoldColors(vtkSMProxy* display);
  /// For a display that has become Hillshade for the first time.
  void SetUp(vtkSMProxy* display);
  /// `edited` names the representation's properties that were set.
  void FollowEdits(vtkSMProxy* display, const std::set<std::string>& edited);
  /// Keeps a Baked display in step with its filter, so that the legend is true.
  void FollowFilter(vtkSMProxy* display);
  /// After an edit upstream of a Live display, or of a Baked one.
  void FollowInput(vtkSMProxy* display);
  void FollowBakedHeights(vtkSMProxy* display);

  /// Whether something upstream has changed since the look was chosen.
  bool inputEdited = false;
  FitKeeper fitKeeper;

private:
  DataSummary Summarize(vtkSMProxy* display);
  void SetUpFor(vtkSMProxy* display, const DataSummary& data);
  void ChooseColors(vtkSMProxy* display, DataSummary data, bool onlyRefit);

  vtkSMRepresentationProxy* representation;
  /// The colouring that ParaView chose for a new display.
  std::optional<ArrayChoice> firstColors;
};

} // namespace hillshade
