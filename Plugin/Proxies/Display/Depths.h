#pragma once

class vtkSMProxy;

/// Keeps the PositiveDown of a filter or a display in step with what its input declares.
namespace hillshade {

struct DataSummary;

/// Whether the input declares something else than when FollowDepths last saw it.
bool DepthsChanged(vtkSMProxy* shader, const DataSummary& data);

/// Leaves a value that the user has chosen. Returns the one in force.
bool FollowDepths(vtkSMProxy* shader, const DataSummary& data);

/// Makes the value stay, as the user's choice, whatever the input declares.
void KeepPositiveDown(vtkSMProxy* shader);

} // namespace hillshade
