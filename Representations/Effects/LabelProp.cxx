#include "Representations/Effects/LabelProp.h"

#include "Core/Ranks/MoveBoxes.h"
#include "Representations/Effects/Effects.h"
#include "Representations/Effects/WindowObjects.h"
#include "Representations/Grid/OpenGL.h"
#include "Representations/Placed/LabelImage.h"
#include "Representations/Placed/PointLabels.h"

#include <vtkImageData.h>
#include <vtkObjectFactory.h>
#include <vtkOpenGLRenderer.h>
#include <vtkOpenGLState.h>
#include <vtkShaderProgram.h>
#include <vtkTextProperty.h>

namespace hillshade {
namespace {

constexpr const char* LabelShader = R"(//VTK::System::Dec
//VTK::Output::Dec
in vec2 at;
uniform sampler2D picture;
uniform float opacity;
void main() {
  gl_FragData[0] = texture(picture, at) * vec4(1.0, 1.0, 1.0, opacity);
}
)";

struct LabelPicture {
  Box texels;
  std::vector<Rgba> colors;
};

/// Cut to its halo, so that its middle is the text's.
LabelPicture CenteredLabel(const std::string& text, const Point3& ink, double texelsPerDot) {
  const vtkNew<vtkTextProperty> font;
  font->SetFontSize(static_cast<int>(std::lround(LabelFontSize * texelsPerDot)));
  font->SetColor(ink[0], ink[1], ink[2]);
  const auto image = ImageOfLabel(text, font, 72);
  const Box all = {{0, image->GetDimensions()[0]}, {0, image->GetDimensions()[1]}};
  const auto* pixels = static_cast<const Rgba*>(image->GetScalarPointer());
  Box shown;
  for (Index at = 0; at < all.Size(); ++at) {
    const auto [j, i] = std::div(at, all.columns.Size());
    shown = ChannelOf(pixels[at], 3) > 0 ? shown | Box{{i, i + 1}, {j, j + 1}} : shown;
  }
  LabelPicture picture = {shown, std::vector<Rgba>(shown.Size())};
  CopyBox(shown, pixels, all, picture.colors.data(), shown);
  return picture;
}

Point3 OnScreen(const Projection& camera, const Point3& point) {
  const Projection::Clip clip = camera.ToClip(point);
  const double w = clip[3] > 0 ? clip[3] : Missing;
  return {clip[0] / w, clip[1] / w, clip[2] / w};
}

} // namespace

vtkStandardNewMacro(LabelProp);

void LabelProp::SetLift(std::optional<double> lift) {
  const std::tuple now = {scene->terrain->Stamp(), style.geometry, lift.value_or(0),
                          style.contourInterval, style.contourWidth};
  if (std::exchange(subject, now) != now) {
    placedFor.reset();
  }
}

bool LabelProp::Suits(const ViewCamera& camera) const {
  if (!placedFor || camera.isMoving) {
    return placedFor.has_value();
  }
  // The heights of a large file sharpen from frame to frame.
  if (placedFor->isMoving || (scene->levels && camera.tiles == Point2{1, 1})) {
    return false;
  }
  const double w = camera.whole.IsParallel() ? 1 : camera.focalDistance;
  for (const Projection::Clip& clip :
       {Projection::Clip{w, w, 0, w}, {-w, w, 0, w}, {0, -w, 0, w}}) {
    const Point3 before = OnScreen(placedFor->whole, camera.whole.PointAt(clip));
    if (!(std::hypot(before[0] - clip[0] / w, before[1] - clip[1] / w) < 1e-5)) {
      return false;
    }
  }
  return std::abs(placedFor->focalDistance / camera.focalDistance - 1) < 1e-9 &&
         std::abs(placedFor->Dots()[1] - camera.Dots()[1]) < 0.5;
}

void LabelProp::Place(vtkRenderer* renderer, const ViewCamera& camera) {
  HeightImage image(camera.Dots());
  for (Drawable* drawable : ground) {
    drawable->DrawHeights(renderer, camera, image);
  }
  for (const Box& pixels : avoided) {
    const auto inDots = [&](const Range& range) {
      constexpr double gap = 3;
      return Interval{static_cast<double>(range.begin) / camera.pixelsPerDot - gap,
                      static_cast<double>(range.end) / camera.pixelsPerDot + gap};
    };
    image.Erase({inDots(pixels.columns), inDots(pixels.rows)});
  }
  labels = PlaceLabels(image, camera.whole, Effects(style, camera).interval);
  placedFor = camera;
  constexpr std::size_t mostPictures = 256;
  if (pictures.size() > mostPictures) {
    pictures.clear();
  }
}

vtkTextureObject* LabelProp::PictureOf(const std::string& text, vtkRenderer* renderer,
                                       double texelsPerDot) {
  vtkSmartPointer<vtkTextureObject>& texture = pictures[{text, texelsPerDot, style.contourColor}];
  if (!texture) {
    LabelPicture picture = CenteredLabel(text, style.contourColor, texelsPerDot);
    texture = NewTexture(renderer, vtkTextureObject::Linear);
    texture->Create2DFromRaw(picture.texels.columns.Size(), picture.texels.rows.Size(), 4,
                             VTK_UNSIGNED_CHAR, picture.colors.data());
  }
  return texture;
}

int LabelProp::RenderOverlay(vtkViewport* viewport) try {
  auto* renderer = vtkOpenGLRenderer::SafeDownCast(viewport);
  if (!scene || !(style.contourInterval > 0) || !style.contourLabels || renderer->GetSelector()) {
    return 0;
  }
  const ViewCamera camera(renderer, GetMatrix());
  const std::vector<Box> taken = camera.isMoving ? avoided : PointLabels::TakenIn(renderer);
  if (std::exchange(avoided, taken) != taken || !Suits(camera)) {
    Place(renderer, camera);
  }
  vtkShaderProgram* program = Begin(renderer, LabelShader);
  if (!program) {
    return 0;
  }
  vtkOpenGLState* state = renderer->GetState();
  const vtkOpenGLState::ScopedglDepthMask depthMask(state);
  const vtkOpenGLState::ScopedglEnableDisable blending(state, GL_BLEND);
  state->vtkglDepthMask(GL_FALSE);
  state->vtkglEnable(GL_BLEND);
  program->SetUniformf("opacity", static_cast<float>(style.opacity));

  // Two texels to a pixel keep turned text sharp.
  constexpr double texelsPerPixel = 2;
  const Projection& view = camera.projection;
  const Point2& pixels = view.viewport;
  for (const auto& [text, ends] : labels) {
    // A label floats a little toward the eye, or the slope would cut into it.
    const Vector3 middle = (ends[0] + ends[1]) * 0.5;
    const Vector3 back = view.IsParallel() ? view.Backward() : (view.PointAt({}) - middle).Unit();
    Point3 place = OnScreen(view, middle);
    place[2] =
        std::fmax(-0.9999, OnScreen(view, middle + back * 2 * (ends[1] - ends[0]).Length())[2]);
    const Vector3 step = Vector3(OnScreen(view, ends[1])) - OnScreen(view, ends[0]);
    const double angle = std::atan(step[1] * pixels[1] / (step[0] * pixels[0]));
    if (std::isnan(angle)) {
      continue;
    }
    vtkTextureObject* picture = PictureOf(text, renderer, texelsPerPixel * camera.pixelsPerDot);
    const double width = picture->GetWidth() / texelsPerPixel;
    const double height = picture->GetHeight() / texelsPerPixel;
    picture->Activate();
    program->SetUniformi("picture", picture->GetTextureUnit());
    Draw(place, {width * std::cos(angle) / pixels[0], width * std::sin(angle) / pixels[1]},
         {-height * std::sin(angle) / pixels[0], height * std::cos(angle) / pixels[1]});
    picture->Deactivate();
  }
  return 1;
} catch (const std::exception& error) {
  vtkErrorMacro(<< error.what());
  return 0;
}

void LabelProp::ReleaseGraphicsResources(vtkWindow* window) {
  pictures.clear();
  Superclass::ReleaseGraphicsResources(window);
}

} // namespace hillshade
