# Fills in a shared fragment of proxy XML from Fragments/. PREFIX starts each property's name,
# WHEN holds decorators that each shading control gets, and STYLE and CONTRAST are defaults.
function(hillshade_configure_properties result fragment)
  cmake_parse_arguments(PARSE_ARGV 2 xml "" "PREFIX;WHEN;STYLE;CONTRAST" "")
  set(decorator "<PropertyWidgetDecorator type=\"GenericDecorator\" mode=\"visibility\"")
  set(shadowed "${decorator} property=\"${xml_PREFIX}CastShadows\" value=\"1\"/>")
  set(sky "${decorator} property=\"${xml_PREFIX}SkyShading\" value=\"0\" inverse=\"1\"/>")
  set(when_shadowed "${xml_WHEN}${shadowed}")
  set(when_sky "${xml_WHEN}${sky}")
  # Shown under the styles with the given numbers, or where a further decorator says so.
  macro(when name styles)
    set(when_${name} "${xml_WHEN}<PropertyWidgetDecorator type=\"CompositeDecorator\">
      <Expression type=\"or\">${decorator} property=\"${xml_PREFIX}Style\" values=\"${styles}\"/>")
    foreach(other IN ITEMS ${ARGN})
      string(APPEND when_${name} "${${other}}")
    endforeach()
    string(APPEND when_${name} "</Expression></PropertyWidgetDecorator>")
  endmacro()
  when(lambert "1")
  when(grdimage "2")
  when(hsv "2 3")
  when(stretchable "1 2 5 6 7 8")
  when(sunny "1 2 3 4 5 6 7" shadowed)
  when(darkened "1 4 5 6 7 8" shadowed)
  when(exaggerated "1 5 6 7 8" shadowed sky)
  set(default_elevation "")
  set(elevation_choices "")
  if(xml_PREFIX)
    # A display also lifts its Relief by the exaggeration.
    set(when_exaggerated "<PropertyWidgetDecorator type=\"CompositeDecorator\">
      <Expression type=\"or\"><Expression type=\"and\">${when_exaggerated}</Expression>
      ${decorator} property=\"HillshadeGeometry\" value=\"1\"/></Expression>
      </PropertyWidgetDecorator>")
    # It names no array, so that it still draws when the reader's variable is changed.
    set(default_elevation "(default)")
    set(elevation_choices "none_string=\"(default)\"")
  endif()

  # Shading includes these by their names in lower case.
  foreach(part IN ITEMS Elevation Light Colors Ground ${fragment})
    set(file "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Fragments/${part}.xml.in")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(READ "${file}" text)
    string(CONFIGURE "${text}" text @ONLY)
    string(TOLOWER ${part} name)
    set(${name} "${text}")
  endforeach()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()
