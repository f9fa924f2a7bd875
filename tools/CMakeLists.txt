add_subdirectory(rulec)
