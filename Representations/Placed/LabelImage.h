#pragma once

#include "Core/Base/Types.h"

#include <vtkSmartPointer.h>

#include <array>
#include <string>

class vtkImageData;
class vtkTextProperty;

namespace hillshade {

/// In pixels, with the halo.
std::array<Index, 2> SizeOfLabel(const std::string& text, vtkTextProperty* font, int dpi);

/// Of that size, in RGBA: the text as it is typed, on a white halo, or a dark one if it is light.
vtkSmartPointer<vtkImageData> ImageOfLabel(const std::string& text, vtkTextProperty* font, int dpi);

} // namespace hillshade
