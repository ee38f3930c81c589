<ServerManagerConfiguration>
  <ProxyGroup name="writers">
    <StreamingWriterProxy name="GeoTIFFWriter" label="GeoTIFF Writer" class="vtkGeoTIFFWriter"
                          supports_parallel="1">
      <Documentation short_help="Write a flat grid as a GeoTIFF.">
        Writes one array of a flat, evenly spaced grid, or of blocks on one such lattice, as a tiled,
        compressed GeoTIFF with its CRS.
      </Documentation>
      <InputProperty name="Input" command="SetInputConnection" panel_visibility="never">
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <InputArrayDomain name="input_array" attribute_type="any" optional="1"/>
      </InputProperty>
      <StringVectorProperty name="FileName" command="SetFileName" number_of_elements="1"
                            panel_visibility="never">
        <Documentation>The file to write.</Documentation>
      </StringVectorProperty>
      <StringVectorProperty name="Array" command="SetArrayName" number_of_elements="1"
                            default_values="(default)">
        <ArrayListDomain name="array_list" attribute_type="Scalars" input_domain_name="input_array"
                         none_string="(default)">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints><NoDefault/></Hints>
        <Documentation>
          The default is hillshade, else the active scalars. Colours are written as RGBA, and numbers
          as floats with NaN for missing data.
        </Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="Compression" command="SetCompression" number_of_elements="1"
                         default_values="1">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Off"/>
          <Entry value="1" text="Deflate"/>
        </EnumerationDomain>
        <Documentation>Deflate loses nothing. Off is faster, and the file is larger.</Documentation>
      </IntVectorProperty>
      <Hints>
        <WriterFactory extensions="tif TIF" file_description="GeoTIFF Files"/>
      </Hints>
    </StreamingWriterProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
