<ServerManagerConfiguration>
  <ProxyGroup name="writers">
    <StreamingWriterProxy name="GeoTIFFWriter" label="GeoTIFF Writer" class="vtkGeoTIFFWriter"
                          supports_parallel="1">
      <Documentation short_help="Write a grid or a surface as a GeoTIFF.">
        Writes one array of a flat grid, or of blocks on one regular grid, as a GeoTIFF with its
        CRS. With Resample, it takes any surface.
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
      <IntVectorProperty name="ShadedRelief" number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Writes the shaded relief as this source's Hillshade display shows it, with a pixel for each
          node. It needs no filter, and takes a file larger than memory in strips.
        </Documentation>
      </IntVectorProperty>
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
          The default is hillshade, else the active scalars; with Grey Bits it is shade. Colours are
          written as RGBA, and numbers as floats with NaN for missing data.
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
      <IntVectorProperty name="Overviews" command="SetOverviews" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Adds overviews, and lays the file out as a cloud-optimised GeoTIFF (COG).
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="GreyBits" command="SetGreyBits" number_of_elements="1"
                         default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Off"/>
          <Entry value="8" text="8"/>
          <Entry value="16" text="16"/>
        </EnumerationDomain>
        <Documentation>
          Writes one band of grey, as gdaldem does: from 1 for black to 255 or 65535, with 0 for
          missing data.
        </Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="GreyRange" command="SetGreyRange" number_of_elements="2"
                            default_values="0 0">
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="GreyBits"
                                   value="0" inverse="1"/>
        </Hints>
        <Documentation>
          The values that Grey Bits writes as black and as white. Values beyond them are clipped.
          With 0 and 0, the range is 0 to 1, and a value beyond it is an error.
        </Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="Resample" command="SetResample" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Draws a mesh, a curvilinear or uneven grid, or blocks, from above on square pixels.
        </Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="CellSize" command="SetCellSize" number_of_elements="1"
                            default_values="0">
        <Documentation>
          Resamples to pixels of this size, in the unit of x and y. With 0, Resample takes the size
          of a typical cell.
        </Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="WriteTimeSteps" command="SetWriteTimeSteps" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Writes a file for each time step: name_0000.tif, name_0001.tif and so on.
        </Documentation>
      </IntVectorProperty>
      <Hints>
        <WriterFactory extensions="tif TIF" file_description="GeoTIFF Files"/>
      </Hints>
    </StreamingWriterProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
