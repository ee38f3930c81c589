#include "vtkSMHillshadeSourceProxy.h"

#include <vtkCommand.h>
#include <vtkObjectFactory.h>
#include <vtkSMSession.h>
#include <vtkSMWriterProxy.h>

vtkStandardNewMacro(vtkSMHillshadeSourceProxy);

const vtkClientServerStream& vtkSMHillshadeSourceProxy::Call(const char* method) {
  vtkClientServerStream stream;
  stream << vtkClientServerStream::Invoke << VTKOBJECT(this) << method
         << vtkClientServerStream::End;
  this->ExecuteStream(stream, false, vtkPVSession::DATA_SERVER_ROOT);
  return this->GetLastResult(vtkPVSession::DATA_SERVER_ROOT);
}

void vtkSMHillshadeSourceProxy::AddConsumer(vtkSMProperty* property, vtkSMProxy* consumer) {
  this->Superclass::AddConsumer(property, consumer);
  // The GeoTIFF writer sees the failure itself.
  if (vtkSMWriterProxy::SafeDownCast(consumer) && !consumer->IsA("vtkSMStreamingWriterProxy")) {
    consumer->AddObserver(vtkCommand::UpdateEvent, this,
                          &vtkSMHillshadeSourceProxy::DisconnectIfFailed);
  }
}

void vtkSMHillshadeSourceProxy::DisconnectIfFailed(vtkObject* writer, unsigned long, void*) {
  if (this->NeedsUpdate || this->Ask<unsigned long>("GetErrorCode") == 0) {
    return;
  }
  auto* proxy = vtkSMProxy::SafeDownCast(writer);
  vtkClientServerStream stream;
  stream << vtkClientServerStream::Invoke << VTKOBJECT(proxy) << "RemoveAllInputs"
         << vtkClientServerStream::End;
  this->GetSession()->ExecuteStream(proxy->GetLocation(), stream);
}
