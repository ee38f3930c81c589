#pragma once

class vtkInformation;

namespace hillshade {

/// ParaView keeps a shallow copy of each output in a post filter, which is about to be run again.
/// Letting go of it now frees the last picture's memory for this one.
void ReleaseParaViewCopy(vtkInformation* port);

/// VTK forgets a request only once it is met. One that failed would be added to the next, which
/// fails in turn if the user has mended the fault by making the input smaller. This lets it pass.
void ForgetRequests(vtkInformation* port);

} // namespace hillshade
