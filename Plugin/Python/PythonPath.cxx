#include "Plugin/Python/PythonPath.h"

#include <vtkPythonInterpreter.h>

#include <filesystem>

#include <dlfcn.h>

namespace hillshade {

void ExtendPythonPath() {
  static const char inThisLibrary = 0;
  Dl_info library{};
  dladdr(&inThisLibrary, &library);
  const auto folder = std::filesystem::absolute(library.dli_fname).parent_path() / "python";
  vtkPythonInterpreter::PrependPythonPath(folder.c_str());
}

} // namespace hillshade
