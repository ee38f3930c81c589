#include "Plugin/Python/PythonPath.h"

#include <vtkPythonInterpreter.h>

#define BOOST_DLL_USE_STD_FS
#include <boost/dll/runtime_symbol_info.hpp>

#include <filesystem>

namespace hillshade {

void ExtendPythonPath() {
  const auto plugin = std::filesystem::absolute(boost::dll::this_line_location());
  vtkPythonInterpreter::PrependPythonPath((plugin.parent_path() / "python").u8string().c_str());
}

} // namespace hillshade
