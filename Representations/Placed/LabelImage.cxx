#include "Representations/Placed/LabelImage.h"

#include <cpl_string.h>
#include <vtkImageData.h>
#include <vtkStdString.h>
#include <vtkTextProperty.h>
#include <vtkTextRenderer.h>

#include <vector>

namespace hillshade {
namespace {

/// The FreeType backend still takes a backslash off a dollar sign.
std::string Literal(const std::string& text) {
  return CPLString(text).replaceAll("$", "\\$");
}

double HaloWidth(vtkTextProperty* font, int dpi) {
  return 0.13 * font->GetFontSize() * dpi / 72;
}

Index MarginOfLabel(vtkTextProperty* font, int dpi) {
  return static_cast<Index>(std::ceil(HaloWidth(font, dpi)));
}

/// Each pixel that has ink covers a disc around it.
std::vector<float> HaloAround(const std::vector<float>& ink, Index columns, double width,
                              Index margin) {
  std::vector<std::pair<Index, float>> disc;
  for (Index j = -margin; j <= margin; ++j) {
    for (Index i = -margin; i <= margin; ++i) {
      if (const double share = width + 1 - std::hypot(i, j); share > 0) {
        disc.emplace_back(j * columns + i, std::min(1.0, share));
      }
    }
  }
  std::vector<float> halo(ink.size());
  for (std::size_t pixel = 0; pixel < ink.size(); ++pixel) {
    for (auto part = disc.begin(); ink[pixel] > 0 && part != disc.end(); ++part) {
      float& covered = halo[pixel + part->first];
      covered = std::max(covered, std::min(1.0F, 2 * ink[pixel]) * part->second);
    }
  }
  return halo;
}

} // namespace

std::array<Index, 2> SizeOfLabel(const std::string& text, vtkTextProperty* font, int dpi) {
  int box[4] = {};
  vtkTextRenderer::GetInstance()->GetBoundingBox(font, Literal(text), box, dpi,
                                                 vtkTextRenderer::FreeType);
  const Index margins = 2 * MarginOfLabel(font, dpi);
  return {box[1] - box[0] + 1 + margins, box[3] - box[2] + 1 + margins};
}

vtkSmartPointer<vtkImageData> ImageOfLabel(const std::string& text, vtkTextProperty* font,
                                           int dpi) {
  const vtkNew<vtkImageData> letters;
  int used[2] = {};
  vtkTextRenderer::GetInstance()->RenderString(font, Literal(text), letters, used, dpi,
                                               vtkTextRenderer::FreeType);
  const auto [columns, rows] = SizeOfLabel(text, font, dpi);
  const Index margin = MarginOfLabel(font, dpi);
  std::vector<float> ink(columns * rows);
  const auto* drawn = static_cast<const Rgba*>(letters->GetScalarPointer());
  const Index stride = letters->GetDimensions()[0];
  for (Index j = 0; j < std::min<Index>(used[1], rows - 2 * margin); ++j) {
    for (Index i = 0; i < std::min<Index>(used[0], columns - 2 * margin); ++i) {
      ink[(j + margin) * columns + i + margin] =
          static_cast<float>(ChannelOf(drawn[j * stride + i], 3)) / 255;
    }
  }
  const std::vector<float> halo = HaloAround(ink, columns, HaloWidth(font, dpi), margin);

  auto image = vtkSmartPointer<vtkImageData>::New();
  image->SetDimensions(static_cast<int>(columns), static_cast<int>(rows), 1);
  image->AllocateScalars(VTK_UNSIGNED_CHAR, 4);
  auto* pixels = static_cast<Rgba*>(image->GetScalarPointer());
  const double* color = font->GetColor();
  const double behind = 0.3 * color[0] + 0.6 * color[1] + 0.1 * color[2] > 0.6 ? 0.1 : 1;
  for (std::size_t pixel = 0; pixel < ink.size(); ++pixel) {
    const auto mixed = [&](int channel) { return behind + ink[pixel] * (color[channel] - behind); };
    constexpr float haloOpacity = 0.85F;
    const float cover = ink[pixel] + (1 - ink[pixel]) * haloOpacity * halo[pixel];
    pixels[pixel] = PackFractions(mixed(0), mixed(1), mixed(2)) &
                    PackRgba(255, 255, 255, static_cast<unsigned>(std::lround(255 * cover)));
  }
  return image;
}

} // namespace hillshade
