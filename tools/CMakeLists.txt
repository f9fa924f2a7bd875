add_subdirectory(rulec)
if(BURIN_TESTS)
  add_subdirectory(prove)
endif()
