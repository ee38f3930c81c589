#include "Bridge/Data/Arrays.h"

#include "Bridge/Data/Versions.h"
#include "Bridge/Ranks/Threads.h"
#include "Core/Base/Buffer.h"
#include "Core/Base/Ranges.h"

#include <vtkDoubleArray.h>
#include <vtkFloatArray.h>
#include <vtkIntArray.h>
#include <vtkShortArray.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnsignedIntArray.h>
#include <vtkUnsignedShortArray.h>

#include <atomic>
#include <string>
#include <utility>

namespace hillshade {
namespace {

// Memory is shared between the recycler and VTK's buffer, which outlives its array after a
// shallow copy. A count of holders precedes the values.
using HolderCount = std::atomic<int>;
constexpr std::size_t HeaderBytes = 64;

HolderCount& HoldersOf(void* values) {
  return *reinterpret_cast<HolderCount*>(static_cast<char*>(values) - HeaderBytes);
}

void* Acquire(std::size_t bytes) {
  // As in a Buffer, there is room for the kernels' last whole vectors.
  void* block = AllocateLarge(HeaderBytes + bytes + 2 * LongestVector * sizeof(float));
  new (block) HolderCount(1);
  return static_cast<char*>(block) + HeaderBytes;
}

void Release(void* values) {
  if (values && --HoldersOf(values) == 0) {
    FreeLarge(&HoldersOf(values));
  }
}

/// Asked for one component's range under ghost flags, ParaView 5.11 writes those of all components
/// over the caller's stack. Its mappers ask that of RGBA colours, or of a filter's copy of them.
class ByteArray : public vtkUnsignedCharArray {
protected:
  vtkObjectBase* NewInstanceInternal() const override {
    auto* array = new ByteArray;
    array->InitializeObjectBase();
    return array;
  }

  using vtkUnsignedCharArray::ComputeRange;
  void ComputeRange(double* range, int component, const unsigned char* ghosts,
                    unsigned char skip) override {
    if (!ghosts || component < 0 || component >= this->NumberOfComponents) {
      vtkUnsignedCharArray::ComputeRange(range, component, ghosts, skip);
      return;
    }
    std::vector<double> all(2 * Index{this->NumberOfComponents});
    this->ComputeScalarRange(all.data(), ghosts, skip);
    std::copy_n(&all[2 * Index{component}], 2, range);
  }
};

/// Of each of three components, and last of their length.
template <class T>
ColorRanges RangesOfTriples(const Field& field, Index count) {
  ColorRanges ranges;
  Interval squares;
  const T* values = static_cast<const T*>(field.data);
  for (Index tuple = 0; tuple < count; ++tuple, values += 3) {
    if (!field.IsHidden(tuple)) {
      const auto x = static_cast<double>(values[0]);
      const auto y = static_cast<double>(values[1]);
      const auto z = static_cast<double>(values[2]);
      ranges[0].Include(x);
      ranges[1].Include(y);
      ranges[2].Include(z);
      squares.Include(x * x + y * y + z * z);
    }
  }
  if (!squares.Empty()) {
    ranges.back() = {std::sqrt(squares.low), std::sqrt(squares.high)};
  }
  return ranges;
}

/// To the rest of VTK this is a plain Base: it has no class name of its own.
template <class Base>
class RangedArray : public Base {
public:
  static RangedArray* New() {
    auto* array = new RangedArray;
    array->InitializeObjectBase();
    return array;
  }

protected:
  using Base::ComputeFiniteScalarRange;
  using Base::ComputeFiniteVectorRange;
  using Base::ComputeScalarRange;
  using Base::ComputeVectorRange;

  bool ComputeScalarRange(double* ranges, const unsigned char* ghosts,
                          unsigned char skip) override {
    return Scan(ghosts, skip) ? Report(all.data(), this->NumberOfComponents, ranges)
                              : Base::ComputeScalarRange(ranges, ghosts, skip);
  }
  bool ComputeFiniteScalarRange(double* ranges, const unsigned char* ghosts,
                                unsigned char skip) override {
    return Scan(ghosts, skip)
               ? Report(IsKnownTuple() ? all.data() : &finite, this->NumberOfComponents, ranges)
               : Base::ComputeFiniteScalarRange(ranges, ghosts, skip);
  }
  bool ComputeVectorRange(double* range, const unsigned char* ghosts, unsigned char skip) override {
    return IsKnownTuple() && Scan(ghosts, skip) ? Report(&all.back(), 1, range)
                                                : Base::ComputeVectorRange(range, ghosts, skip);
  }
  bool ComputeFiniteVectorRange(double* range, const unsigned char* ghosts,
                                unsigned char skip) override {
    return IsKnownTuple() && Scan(ghosts, skip)
               ? Report(&all.back(), 1, range)
               : Base::ComputeFiniteVectorRange(range, ghosts, skip);
  }

private:
  bool IsKnownTuple() const {
    return this->NumberOfComponents == 3 ||
           (std::is_same_v<Base, ByteArray> && this->NumberOfComponents == 4) ||
           (std::is_same_v<Base, vtkFloatArray> && this->NumberOfComponents == 2);
  }

  static bool Report(const Interval* known, int count, double* ranges) {
    for (int index = 0; index < count; ++index) {
      *ranges++ = known[index].Empty() ? VTK_DOUBLE_MAX : known[index].low;
      *ranges++ = known[index].Empty() ? VTK_DOUBLE_MIN : known[index].high;
    }
    return true;
  }

  /// Brings the ranges up to date, or returns false if they are VTK's to find.
  bool Scan(const unsigned char* ghosts, unsigned char skip) {
    const Index count = this->GetNumberOfTuples();
    if (count == 0 || (this->NumberOfComponents != 1 && !IsKnownTuple())) {
      return false;
    }
    // A change to the ghosts cannot be seen from here, so a scan under them is not kept.
    if (!ghosts && scannedAt == this->GetMTime()) {
      return true;
    }
    scannedAt = ghosts ? 0 : this->GetMTime();
    Field field = FieldOf(this);
    field.flags = ghosts;
    field.hiddenBits = skip;
    const Execution execution{ThreadCount(), {}};
    if (IsKnownTuple()) {
      all = this->NumberOfComponents == 3 ? RangesOfTriples<typename Base::ValueType>(field, count)
            : this->NumberOfComponents == 2 ? RangesOfPairs(field, count, execution)
                                            : RangesOfColors(field, count, execution);
      // With an infinity the finite ranges differ, and are VTK's to find.
      if (std::any_of(all.begin(), all.end(),
                      [](const Interval& range) { return !std::isfinite(range.Length()); })) {
        scannedAt = 0;
        return false;
      }
    } else {
      all[0] = FullRange(field, count, execution);
      finite = std::isfinite(all[0].Length()) ? all[0] : FiniteRange(field, count, 1, execution);
    }
    return true;
  }

  ColorRanges all;
  Interval finite;
  vtkMTimeType scannedAt = 0;
};

vtkDataArray* NewEmptyArray(int dataType) {
  switch (dataType) {
  case VTK_UNSIGNED_CHAR:
    return RangedArray<ByteArray>::New();
  case VTK_SHORT:
    return RangedArray<vtkShortArray>::New();
  case VTK_UNSIGNED_SHORT:
    return RangedArray<vtkUnsignedShortArray>::New();
  case VTK_INT:
    return RangedArray<vtkIntArray>::New();
  case VTK_UNSIGNED_INT:
    return RangedArray<vtkUnsignedIntArray>::New();
  case VTK_FLOAT:
    return RangedArray<vtkFloatArray>::New();
  case VTK_DOUBLE:
    return RangedArray<vtkDoubleArray>::New();
  default:
    return vtkDataArray::CreateDataArray(dataType);
  }
}

ValueType TypeOf(vtkDataArray* array) {
  const bool isSigned = array->GetDataTypeMin() < 0;
  if (array->GetDataType() == VTK_FLOAT || array->GetDataType() == VTK_DOUBLE) {
    return array->GetDataType() == VTK_FLOAT ? ValueType::Float : ValueType::Double;
  }
  switch (array->GetDataTypeSize()) {
  case 1:
    return isSigned ? ValueType::Int8 : ValueType::UInt8;
  case 2:
    return isSigned ? ValueType::Int16 : ValueType::UInt16;
  case 4:
    return isSigned ? ValueType::Int32 : ValueType::UInt32;
  case 8:
    return isSigned ? ValueType::Int64 : ValueType::UInt64;
  default:
    throw Error("The array '" + std::string(array->GetName() ? array->GetName() : "") +
                "' holds bits. Choose an array of numbers.");
  }
}

} // namespace

Field FieldOf(vtkDataArray* array) {
  Field field;
  field.type = TypeOf(array);
  field.components = array->GetNumberOfComponents();
  const bool byComponent = array->GetArrayType() == ArrayByComponent;
  if (array->HasStandardMemoryLayout() || (byComponent && field.components == 1)) {
    field.data = array->GetVoidPointer(0);
    return field;
  }
  // GetVoidPointer would convert the array in place, and free memory that its owner may be using.
  const auto copy =
      NewArray("", array->GetDataType(), field.components, array->GetNumberOfTuples());
  if (byComponent) {
    array->ExportToVoidPointer(copy->GetVoidPointer(0));
  } else {
    copy->InsertTuples(0, array->GetNumberOfTuples(), 0, array);
  }
  field.data = copy->GetVoidPointer(0);
  field.copy = std::make_shared<vtkSmartPointer<vtkDataArray>>(copy);
  return field;
}

vtkSmartPointer<vtkDataArray> NewArray(const char* name, int dataType, int components,
                                       Index tuples) {
  return ArrayRecycler().Next(name, dataType, components, tuples);
}

ArrayRecycler::~ArrayRecycler() {
  Release(memory);
}

vtkSmartPointer<vtkDataArray> ArrayRecycler::Next(const char* name, int dataType, int components,
                                                  Index tuples) {
  auto array = vtk::TakeSmartPointer(NewEmptyArray(dataType));
  array->SetName(name);
  array->SetNumberOfComponents(components);
  const std::size_t bytes = tuples * components * array->GetDataTypeSize();
  if (!memory || size != bytes || HoldersOf(memory) > 1) {
    Release(std::exchange(memory, nullptr));
    memory = Acquire(bytes);
    size = bytes;
  }
  ++HoldersOf(memory);
  array->SetVoidArray(memory, tuples * components, 0,
                      vtkAbstractArray::VTK_DATA_ARRAY_USER_DEFINED);
  array->SetArrayFreeFunction(Release);
  return array;
}

} // namespace hillshade
