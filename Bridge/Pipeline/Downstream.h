#pragma once

class vtkInformation;

namespace hillshade {

/// ParaView keeps a shallow copy of each output in a post filter, which is about to be run again.
/// Letting go of it now frees the last picture's memory for this one.
void ReleaseParaViewCopy(vtkInformation* port);

} // namespace hillshade
