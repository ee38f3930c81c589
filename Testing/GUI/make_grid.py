"""A grid for apply.xml to work on."""
from paraview import simple

simple.Show(simple.Wavelet(WholeExtent=[0, 40, 0, 40, 0, 0]))
