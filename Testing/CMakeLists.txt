add_subdirectory(Core)
add_subdirectory(Python)
