#pragma once

class vtkInformation;
class vtkPVDataRepresentation;

namespace hillshade {

/// ParaView gives each display a selection and two kinds of axes, which ask for the whole input
/// even while they draw nothing. If that is too large to hold, this updates them with the part that
/// `display` has read. Call it in the view's update, where they come after the display.
void UpdateStockParts(vtkPVDataRepresentation* display, vtkInformation* viewInfo);

} // namespace hillshade
