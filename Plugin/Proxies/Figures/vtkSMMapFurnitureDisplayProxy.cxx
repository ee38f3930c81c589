#include "vtkSMMapFurnitureDisplayProxy.h"

#include "Plugin/Proxies/Figures/MapInView.h"

#include <vtkClientServerStream.h>
#include <vtkObjectFactory.h>
#include <vtkPVSession.h>

vtkStandardNewMacro(vtkSMMapFurnitureDisplayProxy);

void vtkSMMapFurnitureDisplayProxy::ViewUpdated(vtkSMProxy* view) {
  this->Superclass::ViewUpdated(view);
  const hillshade::ShownMap shown = hillshade::MapInView(view);
  vtkClientServerStream stream;
  stream << vtkClientServerStream::Invoke << VTKOBJECT(this) << "SetTerrain" << shown.axes.ToText()
         << (shown.isLifted ? 1 : 0) << shown.level << vtkClientServerStream::End;
  stream << vtkClientServerStream::Invoke << VTKOBJECT(this) << "SetTerrainToWorld"
         << vtkClientServerStream::InsertArray(shown.toWorld.data(), 16)
         << vtkClientServerStream::End;
  this->ExecuteStream(stream, false, vtkPVSession::CLIENT);
}
