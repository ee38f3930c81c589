// QGIS's layer styles: XML, with a ramp or a palette somewhere in it.
#include "Core/ColorFiles/Ramp.h"
#include "Core/Geo/QuietGdal.h"

#include <cpl_minixml.h>

namespace hillshade::colorfiles {

ColorFile ParseQml(std::string_view text) {
  const QuietGdal quiet;
  const CPLXMLTreeCloser tree(CPLParseXMLString(std::string(text).c_str()));
  if (!tree) {
    throw Error("it is not whole XML: " + Quoted(CPLGetLastErrorMsg()) + ".");
  }
  const CPLXMLNode* shader = CPLSearchXMLNode(tree.get(), "=colorrampshader");
  const CPLXMLNode* list = shader ? shader : CPLSearchXMLNode(tree.get(), "=colorPalette");
  if (!list) {
    throw Error("it has no colour ramp. In QGIS, save the style of a raster that is drawn as "
                "Singleband Pseudocolor or Paletted.");
  }
  Ramp ramp;
  Line entry = {1, "", "entry"};
  ramp.SetKind(entry, shader ? CPLGetXMLValue(shader, "colorRampType", "INTERPOLATED") : "EXACT");
  for (const CPLXMLNode* node = list->psChild; node; node = node->psNext) {
    if (node->eType == CXT_Element && EQUAL(node->pszValue, shader ? "item" : "paletteEntry")) {
      const char* value = CPLGetXMLValue(node, "value", "");
      ramp.entries.push_back(
          {{ramp.ValueOf(entry, value), HexColor(entry, CPLGetXMLValue(node, "color", ""))},
           value,
           CPLGetXMLValue(node, "label", "")});
      ++entry.number;
    }
  }
  ColorFile file;
  ramp.Finish(file);
  return file;
}

} // namespace hillshade::colorfiles
