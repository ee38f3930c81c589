<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <HillshadeSourceProxy name="VectorReader" label="Vector Reader" class="vtkVectorReader">
      <Documentation short_help="Read points, lines and polygons with their CRS.">
        Reads a local shapefile, GeoPackage, GeoJSON, GPX, KML or FlatGeobuf file, with its
        attributes and its CRS, or a CSV file of places.
      </Documentation>
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            animateable="0" panel_visibility="advanced">
        <FileListDomain name="files"/>
        <Documentation>The file to read.</Documentation>
      </StringVectorProperty>
      <HillshadeStringVectorProperty name="LayersInfo" information_only="1">
        <ArraySelectionInformationHelper attribute_name="Layer"/>
      </HillshadeStringVectorProperty>
      <StringVectorProperty name="Layers" command="SetLayerArrayStatus" clean_command="ClearLayers"
                            number_of_elements="0" repeat_command="1"
                            number_of_elements_per_command="2" element_types="2 0"
                            information_property="LayersInfo" animateable="0">
        <ArraySelectionDomain name="layers">
          <RequiredProperties>
            <Property name="LayersInfo" function="ArrayList"/>
          </RequiredProperties>
        </ArraySelectionDomain>
        <Documentation>Which of several layers to read. The default is all, without the points of a
          GPX file's tracks and routes.</Documentation>
      </StringVectorProperty>
      <StringVectorProperty name="Encoding" command="SetEncoding" number_of_elements="1"
                            default_values="" animateable="0" panel_visibility="advanced">
        <Documentation>The encoding of a shapefile or a table, such as CP1251. By default it is the
          one declared, else UTF-8, else CP1252.</Documentation>
      </StringVectorProperty>
      <Hints>
        <ReaderFactory file_description="Vector Files"
                       extensions="shp shz zip gpkg geojson geojsonl geojsons topojson gpx kml kmz fgb SHP ZIP GPKG GEOJSON GPX KML KMZ"/>
      </Hints>
    </HillshadeSourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
