#include "vtkSMTerrainReaderProxy.h"

#include <vtkClientServerStream.h>
#include <vtkObjectFactory.h>
#include <vtkSMSession.h>

vtkStandardNewMacro(vtkSMTerrainReaderProxy);

void vtkSMTerrainReaderProxy::UpdatePipeline(double time) {
  this->CreateOutputPorts();
  vtkClientServerStream stream;
  stream << vtkClientServerStream::Invoke << VTKOBJECT(this) << "UpdateOverview" << time
         << vtkClientServerStream::End;
  this->GetSession()->PrepareProgress();
  this->ExecuteStream(stream);
  bool isLarge = false;
  this->GetLastResult(vtkPVSession::DATA_SERVER_ROOT).GetArgument(0, 0, &isLarge);
  this->GetSession()->CleanupPendingProgress();
  if (isLarge) {
    this->NeedsUpdate = true;
    this->PostUpdateData(false);
  } else {
    this->UpdateWhole(time);
  }
}
