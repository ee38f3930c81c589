#include "IO/Gdal/NamedFiles.h"

#include "Core/Base/Regex.h"
#include "Core/Base/Types.h"
#include "IO/Gdal/GdalScope.h"

#include <cpl_minixml.h>
#include <cpl_string.h>

#include <filesystem>
#include <memory>
#include <set>

namespace hillshade::io {
namespace {

constexpr std::size_t LongestPath = 4096;

class VrtSources {
public:
  explicit VrtSources(const std::string& path) {
    const GdalScope gdal;
    const CPLXMLTreeCloser tree(CPLParseXMLFile(path.c_str()));
    gdal.Check(tree != nullptr, "its XML is damaged or incomplete");
    // GDAL looks for the sources beside the target of a link.
    const std::string target =
        std::filesystem::is_symlink(std::filesystem::u8path(path))
            ? std::filesystem::canonical(std::filesystem::u8path(path)).u8string()
            : path;
    folder = CPLGetPath(target.c_str());
    Visit(tree.get(), false);
  }

  std::vector<std::string> rasters;

private:
  void Visit(const CPLXMLNode* node, bool inRawBand) {
    for (; node; node = node->psNext) {
      if (node->eType != CXT_Element && node->eType != CXT_Attribute) {
        continue;
      }
      const auto is = [node](const char* name) { return EQUAL(node->pszValue, name); };
      const char* text = CPLGetXMLValue(node, nullptr, "");
      if (is("PixelFunctionCode") || (is("PixelFunctionLanguage") && !EQUAL(text, "C"))) {
        throw Error("it asks to run code, which is never done.");
      }
      // These name files in ways of their own.
      constexpr const char* unchecked[] = {"ArraySource",
                                           "Group",
                                           "RPCTransformer",
                                           "GeoLocTransformer",
                                           "DestinationDataset",
                                           "VerticalShiftGrids",
                                           nullptr};
      constexpr const char* classes[] = {"VRTSourcedRasterBand", "VRTDerivedRasterBand",
                                         "VRTRawRasterBand",     "VRTWarpedRasterBand",
                                         "VRTWarpedDataset",     nullptr};
      if ((is("subClass") && CSLFindString(classes, text) < 0) ||
          CSLFindString(unchecked, node->pszValue) >= 0 ||
          (is("key") && STARTS_WITH_CI(text, "ROOT_PATH"))) {
        throw Error(std::string("it is not a plain mosaic: it uses ") +
                    (*text ? text : node->pszValue) + ". Convert it with gdal_translate.");
      }
      if (is("SourceFilename") && inRawBand) {
        PathOf(*node);
      } else if (is("SourceFilename")) {
        rasters.push_back(PathOf(*node));
      } else if (is("SourceDataset")) {
        AddWarped(*node);
      } else if (const std::string word = CPLString(text).Trim(); word.rfind("/vsi", 0) == 0) {
        // A CRS may be given as the name of a file.
        LocalName(word);
      }
      Visit(node->psChild,
            is("VRTRasterBand") && EQUAL(CPLGetXMLValue(node, "subClass", ""), "VRTRawRasterBand"));
    }
  }

  void AddWarped(const CPLXMLNode& node) try {
    rasters.push_back(PathOf(node));
  } catch (const Error& error) {
    throw Error(std::string("it is not a plain mosaic or warp: ") + error.what());
  }

  std::string PathOf(const CPLXMLNode& node) const {
    std::string name = CPLGetXMLValue(&node, nullptr, "");
    const std::string relative = CPLGetXMLValue(&node, "relativeToVRT", "0");
    if (relative != "0" && relative != "1") {
      throw Error("its relativeToVRT is '" + relative + "' instead of 0 or 1.");
    }
    constexpr const char* variable =
        R"re(^(?:NETCDF:(?:"([^"]{1,2000})"|([^":]{1,2000})):/?|HDF5:"([^"]{1,2000})"://))re"
        R"re(\w[\w/.-]{0,255}$)re";
    const bool mayNameOne = name.find(':') != std::string::npos;
    if (const auto parts = mayNameOne ? Search(name, variable) : std::vector<std::string>();
        !parts.empty()) {
      name = parts[1] + parts[2] + parts[3];
    }
    name = LocalName(name);
    return relative == "1" ? LocalName(CPLProjectRelativeFilename(folder.c_str(), name.c_str()))
                           : name;
  }

  std::string folder;
};

/// The text at the start of a file.
std::string LabelOf(const std::string& path) {
  const std::unique_ptr<VSILFILE, int (*)(VSILFILE*)> file(VSIFOpenL(path.c_str(), "rb"),
                                                           VSIFCloseL);
  constexpr std::size_t longest = 1 << 22;
  constexpr std::size_t block = 1 << 16;
  std::string text;
  // The end of the file leaves zeros too.
  while (file && text.size() < longest && text.find('\0') == std::string::npos) {
    text.resize(text.size() + block);
    VSIFReadL(&text[text.size() - block], 1, block, file.get());
  }
  return text.substr(0, text.find('\0'));
}

} // namespace

std::string LocalName(const std::string& name) {
  // A mosaic has thousands of names, and the patterns below are slow.
  if (name.size() <= LongestPath && name.find_first_of(":<") == std::string::npos &&
      CPLString(name).ifind("vsi") == std::string::npos) {
    return name;
  }
  constexpr const char* archives = "^(/vsi(zip|gzip|tar)/\\{?)*";
  constexpr const char* notAPath = "^/?vsi\\w+[/?\\\\]|^\\w\\w+:|://|^\\s*<";
  if (name.size() > LongestPath ||
      !Search(name.substr(Search(name, archives)[0].size()), notAPath).empty()) {
    throw Error("it refers to '" + name + "', which is not a local file. Only local files are " +
                "read; make a local copy with gdal_translate.");
  }
  return name;
}

std::vector<std::string> SourcesOfVrt(const std::string& path) {
  return VrtSources(path).rasters;
}

std::vector<std::string> PathsInLabel(const std::string& path) {
  const std::string label = LabelOf(path);
  if (CPLString(label).ifind("CachedSource") != std::string::npos) {
    throw Error("it is a cache of another raster, not a local one. Open that raster.");
  }
  // An ER Mapper header stands for the file of its own name without the extension.
  std::set<std::string> words{CPLGetBasename(path.c_str())};
  // A name may hold blanks.
  for (const char* separators : {"\r\n", "\r\n=", "\r\n\"", "\r\n<>", "\r\n\t \"'=,;()<>"}) {
    const CPLStringList found(
        CSLTokenizeString2(label.c_str(), separators, CSLT_STRIPLEADSPACES | CSLT_STRIPENDSPACES));
    words.insert(found.List(), found.List() + found.size());
  }
  const std::string folder = CPLGetPath(path.c_str());
  std::vector<std::string> paths;
  for (const std::string& word : words) {
    if (word.rfind("/vsi", 0) == 0) {
      LocalName(word);
    }
    if (word.size() < LongestPath) {
      paths.push_back((folder + "/").append(word));
      if (word[0] == '/') {
        paths.push_back(word);
      }
    }
  }
  return paths;
}

} // namespace hillshade::io
