// From stored values of any type to floating point, with NaN for every kind of missing data.
// These plain loops are vectorised by the compiler, for each instruction set.

template <class Real, class T, class Stride>
HWY_INLINE void Convert(const T* HWY_RESTRICT source, Stride stride,
                        const std::vector<double>& noData, Index count, Real* HWY_RESTRICT values) {
  for (Index k = 0; k < count; ++k) {
    const auto value = static_cast<Real>(source[k * stride]);
    // Infinity times 0 is NaN.
    values[k] = std::is_integral_v<T> ? value : value + value * 0;
  }
  for (const double candidate : noData) {
    if (const auto stored = AsStored<T>(candidate)) {
      const T marker = *stored;
      for (Index k = 0; k < count; ++k) {
        values[k] = source[k * stride] == marker ? Real{Missing} : values[k];
      }
    }
  }
}

template <class Real, class Stride>
HWY_INLINE void Hide(const std::uint8_t* HWY_RESTRICT flags, Stride stride, std::uint8_t bits,
                     Index count, Real* HWY_RESTRICT values) {
  for (Index k = 0; k < count; ++k) {
    values[k] = (flags[k * stride] & bits) != 0 ? Real{Missing} : values[k];
  }
}

using UnitStride = std::integral_constant<Index, 1>;

template <class Real, class T>
void LoadTyped(const Field& field, Index tuple, Index count, Real* values) {
  const T* source = static_cast<const T*>(field.data) + tuple * field.components + field.component;
  const Index stride = field.layout.columnStride * field.components;
  if (stride == 1) {
    Convert(source, UnitStride(), field.noData, count, values);
  } else {
    Convert(source, stride, field.noData, count, values);
  }
}

template <class Real>
void LoadRow(const Field& field, Index i, Index j, Index count, Real* values) {
  const Index tuple = field.layout.At(i, j);
  VisitType(field.type, [](auto zero) { return &LoadTyped<Real, decltype(zero)>; })(field, tuple,
                                                                                    count, values);
  if (field.flags && field.layout.columnStride == 1) {
    Hide(field.flags + tuple, UnitStride(), field.hiddenBits, count, values);
  } else if (field.flags) {
    Hide(field.flags + tuple, field.layout.columnStride, field.hiddenBits, count, values);
  }
}
