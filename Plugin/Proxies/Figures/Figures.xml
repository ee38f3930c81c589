<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="MapFurniture" label="Map Furniture" class="vtkMapFurniture">
      <Documentation short_help="A scale bar, a north arrow and coordinate ticks."
          long_help="A scale bar, a north arrow and coordinate ticks for the terrain in the view.">
        A scale bar, a north arrow and coordinate ticks for the terrain of the view that shows it.
        Its settings are those of its display.
      </Documentation>
      <Hints>
        <ShowInMenu category="Annotation" icon=":/Hillshade/Hillshade.svg"/>
        <View type="RenderView"/>
        <Representation view="RenderView" type="MapFurnitureRepresentation"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>

  <ProxyGroup name="representations">
    <MapFurnitureDisplayProxy name="MapFurnitureRepresentation" label="Map Furniture Display"
        class="vtkMapFurnitureRepresentation" processes="client|renderserver|dataserver">
      <Documentation>The display of Map Furniture.</Documentation>
      <InputProperty name="Input" command="SetInputConnection"/>
      <IntVectorProperty name="Visibility" command="SetVisibility" number_of_elements="1"
          default_values="1" panel_visibility="never">
        <BooleanDomain name="bool"/>
      </IntVectorProperty>
      <IntVectorProperty name="ScaleBar" command="SetScaleBar" number_of_elements="1"
          default_values="1">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Off"/>
          <Entry value="1" text="LowerLeft"/>
          <Entry value="2" text="LowerRight"/>
          <Entry value="3" text="UpperLeft"/>
          <Entry value="4" text="UpperRight"/>
        </EnumerationDomain>
        <Documentation>The corner for a bar of a round length on the ground. A tilted view in
          perspective has no one scale, and so no bar.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="NorthArrow" command="SetNorthArrow" number_of_elements="1"
          default_values="4">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Off"/>
          <Entry value="1" text="LowerLeft"/>
          <Entry value="2" text="LowerRight"/>
          <Entry value="3" text="UpperLeft"/>
          <Entry value="4" text="UpperRight"/>
        </EnumerationDomain>
        <Documentation>The corner for an arrow to true north. Without a CRS it points along y, and
          says GN for grid north.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="Ticks" command="SetTicks" number_of_elements="1" default_values="1">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Off"/>
          <Entry value="1" text="Degrees"/>
          <Entry value="2" text="Meters"/>
        </EnumerationDomain>
        <Documentation>Longitudes and latitudes, or eastings and northings, along the edges of the
          map. A map that has only one kind gets that.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="Color" command="SetColor" number_of_elements="3"
          default_values="0 0 0" panel_widget="color_selector_with_palette">
        <DoubleRangeDomain name="range" min="0 0 0" max="1 1 1"/>
        <Hints>
          <PropertyLink group="settings" proxy="ColorPalette" property="TextAnnotationColor"
              unlink_if_modified="1"/>
        </Hints>
        <Documentation>
          The colour of the lines and the text. It starts as the palette's text colour. Their halo
          is white or black.
        </Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="FontSize" command="SetFontSize" number_of_elements="1"
          default_values="12">
        <IntRangeDomain name="range" min="4" max="200"/>
        <Documentation>
          The size of the text in points. The bar, the arrow and the ticks grow with it.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="FontFamily" command="SetFontFamily" number_of_elements="1"
          default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Arial"/>
          <Entry value="1" text="Courier"/>
          <Entry value="2" text="Times"/>
        </EnumerationDomain>
        <Documentation>The typeface.</Documentation>
      </IntVectorProperty>
    </MapFurnitureDisplayProxy>
  </ProxyGroup>

  <ProxyGroup name="exporters">
    <GeoTIFFExporterProxy name="GeoTIFFExporter" label="GeoTIFF Exporter" processes="client">
      <Documentation short_help="GeoTIFF Pictures">Saves a view that looks straight down on a map as
        a georeferenced picture, with all that is on it.</Documentation>
      <StringVectorProperty name="FileName" number_of_elements="1" panel_visibility="never"/>
      <IntVectorProperty name="Magnification" number_of_elements="1" default_values="1">
        <IntRangeDomain name="range" min="1" max="16"/>
        <Documentation>Multiplies the view's width and height in pixels.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="TransparentBackground" number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Adds an alpha band that leaves out the background.</Documentation>
      </IntVectorProperty>
      <Hints>
        <ExporterFactory extensions="tif tiff"/>
      </Hints>
    </GeoTIFFExporterProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
