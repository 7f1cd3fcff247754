# Takes the math functions of one type out of libclc, which is too large to be opened for each translation.
#
#   cmake -DLIBCLC=<bitcode> -DTYPE=float|double -DTOOLS=<LLVM's programs> -DOUTPUT=<bitcode> -P ExtractLibclc.cmake
cmake_minimum_required(VERSION 3.25)

set(of_lanes acos acosh acospi asin asinh asinpi atan atan2 atan2pi atanh atanpi cbrt cos cosh cospi degrees erf erfc exp
             exp10 exp2 expm1 fdim fmod fract frexp hypot ilogb lgamma lgamma_r log log10 log1p log2 logb maxmag minmag
             mix modf nan nextafter pow pown powr radians remainder remquo rootn rsqrt sign sin sincos sinh sinpi smoothstep
             step tan tanh tanpi)
set(of_vectors cross distance fast_distance fast_length fast_normalize length normalize)

# The parameters as they are mangled. A symbol that libclc lacks does no harm.
set(lane_parameters T TT TTT Ti TPT TPi TTPi U)
set(vector_parameters T TT Dv2_T Dv3_T Dv4_T Dv2_TS_ Dv3_TS_ Dv4_TS_)
foreach(kind lane vector)
  foreach(name IN LISTS of_${kind}s)
    string(LENGTH ${name} length)
    list(TRANSFORM ${kind}_parameters PREPEND _Z${length}${name} OUTPUT_VARIABLE overloads)
    list(APPEND symbols ${overloads})
  endforeach()
endforeach()
list(JOIN symbols , symbols)
set(float f j)
set(double d m)
list(GET ${TYPE} 0 number)
list(GET ${TYPE} 1 bits)
string(REPLACE T ${number} symbols ${symbols})
string(REPLACE U ${bits} symbols ${symbols})

execute_process(COMMAND "${TOOLS}/opt" -passes=internalize,globaldce -internalize-public-api-list=${symbols} -S "${LIBCLC}"
                OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
# NVPTX has another number for constant memory.
string(REPLACE "addrspace(4)" "addrspace(2)" text "${text}")
file(WRITE "${OUTPUT}.ll" "${text}")
execute_process(COMMAND "${TOOLS}/llvm-as" "${OUTPUT}.ll" -o "${OUTPUT}" COMMAND_ERROR_IS_FATAL ANY)
