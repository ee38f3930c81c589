add_subdirectory(Python)
