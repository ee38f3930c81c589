<ServerManagerConfiguration>
  <ProxyGroup name="writers">
    <WriterProxy name="GeoTIFFWriter" label="GeoTIFF Writer" class="vtkGeoTIFFWriter"
                 supports_parallel="1">
      <Documentation short_help="Write a flat grid as a GeoTIFF.">
        Writes one array of a flat, evenly spaced grid as a tiled, compressed GeoTIFF with its CRS.
      </Documentation>
      <InputProperty name="Input" command="SetInputConnection" panel_visibility="never">
        <DataTypeDomain name="input_type" composite_data_supported="0">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <InputArrayDomain name="input_array" attribute_type="any" optional="1"/>
      </InputProperty>
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            panel_visibility="never">
        <Documentation>The file to write.</Documentation>
      </StringVectorProperty>
      <StringVectorProperty name="Array" command="SetArrayName" number_of_elements="1"
                            default_values="hillshade">
        <ArrayListDomain name="array_list" attribute_type="Scalars" input_domain_name="input_array">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          Colours are written as RGBA, and numbers as floats with NaN for missing data.
        </Documentation>
      </StringVectorProperty>
      <Hints>
        <WriterFactory extensions="tif TIF" file_description="GeoTIFF Files"/>
      </Hints>
    </WriterProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
