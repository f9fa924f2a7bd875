# The prover. Only the tests need it, and Z3.
find_library(Z3_LIBRARY z3)
if(NOT Z3_LIBRARY) # `make test` installs it
  return()
endif()
find_package(Threads REQUIRED)

add_library(burin_prove STATIC terms.cpp evaluate.cpp solver.cpp meanings.cpp builtins.cpp claim.cpp machine.cpp
            sampler.cpp licences.cpp prover.cpp)
target_link_libraries(burin_prove PUBLIC burin_rulec llvm_support ${Z3_LIBRARY})

add_executable(burin-prove main.cpp)
target_link_libraries(burin-prove PRIVATE burin_prove Threads::Threads)
