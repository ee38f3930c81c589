hillshade_add_module(Representations)

include(../Filters/Properties.cmake)
set(decorator "<PropertyWidgetDecorator type=\"GenericDecorator\" mode=\"visibility\"")
hillshade_configure_properties(shading PARTS ${shading_parts}
  PREFIX Hillshade
  WHEN "${decorator} property=\"HillshadeColors\" value=\"1\"/>")
hillshade_configure_properties(drape PARTS Drape PREFIX Hillshade)
hillshade_configure_properties(layer_choice PARTS Layers
  PREFIX Hillshade
  WHEN "${decorator} property=\"HillshadeLayerRange\" index=\"1\" value=\"0\" inverse=\"1\"/>")

# Every dataset's display exposes the properties whose names start with Hillshade.
set(exposed "")
string(REGEX MATCHALL "(Vector|Input|Proxy)Property name=\"Hillshade[A-Za-z]+\"" names
  "${layer_choice}${drape}${shading}")
foreach(name IN LISTS names)
  string(REGEX REPLACE "^[A-Za-z]+Property" "<Property" name "${name}")
  string(APPEND exposed "${name}/>\n")
endforeach()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Extension.xml.in)
file(READ Extension.xml.in template)
set(extensions "")
set(displays AMR Geometry UniformGrid StructuredGrid UnstructuredGrid)
# Earlier versions show rectilinear grids as uniform ones, and warn of an extension to nothing.
if(ParaView_VERSION VERSION_GREATER_EQUAL 6.0)
  list(APPEND displays RectilinearGrid)
endif()
foreach(display IN LISTS displays)
  string(CONFIGURE "${template}" extension @ONLY)
  string(APPEND extensions "${extension}")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Representation.xml.in)
file(READ Representation.xml.in xml)
string(CONFIGURE "${xml}" xml @ONLY)
# These classes know that a display's first values may come from its data, or from another display.
set(class "(Int|Double|String)VectorProperty")
string(REGEX REPLACE "<(${class}) name=" "<\\1 si_class=\"vtkSI\\1\" name=" xml "${xml}")
string(REGEX REPLACE "(</?)(${class})" "\\1Hillshade\\2" xml "${xml}")
file(CONFIGURE OUTPUT Representation.xml CONTENT "${xml}" @ONLY)
hillshade_files(proxies *.xml)
paraview_add_server_manager_xmls(XMLS "${CMAKE_CURRENT_BINARY_DIR}/Representation.xml" ${proxies})
