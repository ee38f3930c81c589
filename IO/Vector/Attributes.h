#pragma once

#include "Core/Base/Types.h"

#include <ogrsf_frmts.h>

#include <map>

class vtkFieldData;

namespace hillshade::io {

/// The fields of the features of several layers, joined by name.
class AttributeTable {
public:
  /// `encoding` is that of text that is not UTF-8.
  AttributeTable(const std::vector<OGRLayer*>& layers, std::string encoding);

  /// Returns its row.
  Index Add(OGRLayer* layer, const OGRFeature& feature);

  /// An array for each field that any feature has set, with the values of those rows.
  void AddArrays(const std::vector<Index>& rows, vtkFieldData* arrays) const;

  /// Whether any text was not UTF-8.
  bool WasRecoded() const { return recoded; }

private:
  struct Column {
    std::string name;
    bool isText = false;
    bool isWhole = true;
    Index setCount = 0;
    std::vector<double> numbers = {};
    std::vector<GIntBig> wholes = {};
    std::vector<std::string> texts = {};
  };

  std::string textEncoding;
  std::vector<Column> columns;
  /// The column of each of a layer's fields.
  std::map<OGRLayer*, std::vector<std::size_t>> places;
  Index rowCount = 0;
  bool recoded = false;
};

} // namespace hillshade::io
