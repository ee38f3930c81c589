#include "vtkMapFurniture.h"

#include <vtkObjectFactory.h>

vtkStandardNewMacro(vtkMapFurniture);
