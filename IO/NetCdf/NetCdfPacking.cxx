#include "IO/NetCdf/NetCdfPacking.h"

#include "IO/Gdal/GdalScope.h"

#include <cmath>

namespace hillshade::io {
namespace {

GDALDataType TypeOf(const GDALAbstractMDArray& array) {
  return array.GetDataType().GetNumericDataType();
}

/// A stored number as the file's signed type gives it, read as unsigned where that is meant.
double AsStored(double number, const GDALMDArray& variable) {
  const GDALDataType type = StoredTypeOf(variable);
  const bool wraps = number < 0 && type != TypeOf(variable);
  return wraps ? number + std::ldexp(1.0, GDALGetDataTypeSizeBits(type)) : number;
}

/// GDAL would read any word, such as "none", as 0.
std::vector<double> NumbersOf(const GDALMDArray& variable, const char* name) {
  const auto attribute = variable.GetAttribute(name);
  if (!attribute) {
    return {};
  }
  if (attribute->GetDataType().GetClass() != GEDTC_NUMERIC) {
    const std::string text = TextAttribute(variable, name);
    char* end = nullptr;
    const double number = CPLStrtod(text.c_str(), &end);
    return end == text.c_str() ? std::vector<double>() : std::vector{number};
  }
  std::vector<double> numbers = attribute->ReadAsDoubleArray();
  for (double& number : numbers) {
    number = AsStored(number, variable);
  }
  return numbers;
}

Interval ValidRangeOf(const GDALMDArray& variable, const Packing& packing) {
  Interval valid = packing.valid;
  bool surelyStored = GDALDataTypeIsInteger(TypeOf(variable)) != 0;
  const auto limits = [&](const char* name) {
    const auto attribute = variable.GetAttribute(name);
    surelyStored = surelyStored && (!attribute || TypeOf(*attribute) == TypeOf(variable));
    return NumbersOf(variable, name);
  };
  if (const auto range = limits("valid_range"); range.size() == 2) {
    valid = {range[0], range[1]};
  }
  for (const double low : limits("valid_min")) {
    valid.low = low;
  }
  for (const double high : limits("valid_max")) {
    valid.high = high;
  }
  // Some models write the starting values of a search for the extremes.
  if (!(valid.low < valid.high)) {
    return packing.valid;
  }
  // Other limits may mean packed or unpacked values. What is valid either way is kept.
  if (!surelyStored) {
    for (const double limit : {valid.low, valid.high}) {
      valid.Include((limit - packing.offset) / packing.scale);
    }
  }
  return valid;
}

} // namespace

GDALDataType StoredTypeOf(const GDALMDArray& variable) {
  // Classic files have no unsigned types. GDAL applies _Unsigned to bytes only.
  const GDALDataType type = TypeOf(variable);
  if (!EQUAL(TextAttribute(variable, "_Unsigned").c_str(), "true")) {
    return type;
  }
  return type == GDT_Int16 ? GDT_UInt16 : type == GDT_Int32 ? GDT_UInt32 : type;
}

Packing PackingOf(const GDALMDArray& variable) {
  Packing packing;
  bool scaled = false;
  const double scale = variable.GetScale(&scaled);
  packing.scale = scaled ? scale : 1;
  packing.offset = variable.GetOffset();

  bool declared = false;
  for (const char* name : {"_FillValue", "missing_value"}) {
    const std::vector<double> values = NumbersOf(variable, name);
    packing.missing.insert(packing.missing.end(), values.begin(), values.end());
    declared = declared || variable.GetAttribute(name);
  }
  // What was never written holds the library's default fill value.
  if (!declared && variable.GetRawNoDataValue()) {
    packing.missing = {AsStored(variable.GetNoDataValueAsDouble(), variable)};
  }
  packing.valid = ValidRangeOf(variable, packing);
  return packing;
}

std::vector<double> ReadCoordinates(const GDALMDArray& variable) {
  const GdalScope gdal;
  const GUInt64 first = 0;
  const std::size_t count = variable.GetTotalElementsCount();
  std::vector<double> values(count);
  // A model that has only just started has no times yet.
  gdal.Check(count == 0 || variable.Read(&first, &count, nullptr, nullptr,
                                         GDALExtendedDataType::Create(GDT_Float64), values.data()),
             "its coordinates '" + variable.GetName() + "' are damaged");
  const Packing packing = PackingOf(variable);
  const double wrap = AsStored(-1, variable) + 1;
  for (double& value : values) {
    value = (value < 0 ? value + wrap : value) * packing.scale + packing.offset;
  }
  return values;
}

} // namespace hillshade::io
