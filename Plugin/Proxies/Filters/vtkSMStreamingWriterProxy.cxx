#include "vtkSMStreamingWriterProxy.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkSMStreamingWriterProxy);
