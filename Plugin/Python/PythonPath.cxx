#include "Plugin/Python/PythonPath.h"

#include "Core/Base/System.h"

#include <vtkPythonInterpreter.h>

#include <filesystem>

namespace hillshade {

void ExtendPythonPath() {
  static const char inThisLibrary = 0;
  const auto folder =
      std::filesystem::absolute(LibraryHolding(&inThisLibrary)).parent_path() / "python";
  vtkPythonInterpreter::PrependPythonPath(folder.c_str());
}

} // namespace hillshade
