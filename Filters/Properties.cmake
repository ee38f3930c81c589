# Fills in a shared fragment of proxy XML from Fragments/. PREFIX starts each property's name,
# WHEN holds decorators that each shading control gets, and STYLE and CONTRAST are defaults.
function(hillshade_configure_properties result fragment)
  cmake_parse_arguments(PARSE_ARGV 2 xml "" "PREFIX;WHEN;STYLE;CONTRAST" "")
  set(decorator "<PropertyWidgetDecorator type=\"GenericDecorator\" mode=\"visibility\"")
  set(style "${decorator} property=\"${xml_PREFIX}Style\"")
  set(when_lit "${xml_WHEN}${style} value=\"0\" inverse=\"1\"/>")
  set(when_lambert "${xml_WHEN}${style} value=\"1\"/>")
  set(when_grdimage "${xml_WHEN}${style} value=\"2\"/>")
  set(when_exaggerated "${when_lambert}")
  set(default_elevation "")
  set(elevation_choices "")
  if(xml_PREFIX)
    # A display also lifts its Relief by the exaggeration.
    set(when_exaggerated "<PropertyWidgetDecorator type=\"CompositeDecorator\">
      <Expression type=\"or\"><Expression type=\"and\">${when_lambert}</Expression>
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
