# Benchmarks: built on request, never run as tests. Each declares its target in a .cmake file here.
file(GLOB declarations CONFIGURE_DEPENDS *.cmake)
foreach(declaration IN LISTS declarations)
  include(${declaration})
endforeach()
