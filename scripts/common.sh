# shellcheck shell=bash
# Shared by the scripts of this folder, which run from the project's root.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
# shellcheck source=scripts/drivers.sh
source scripts/drivers.sh

build_packages=(cmake ninja-build g++ binutils llvm-22-dev clang-22 libclang-22-dev libclang-cpp22-dev spirv-headers
                spirv-tools zlib1g-dev libzstd-dev ocl-icd-opencl-dev libvulkan-dev libclc-22)
test_packages=(libgtest-dev libgmock-dev opencl-clhpp-headers clang-14 clang-19 llvm-14-dev llvm-22-tools
               clinfo pkgconf dpkg-dev file git)

# install_packages PACKAGE...: those that are missing, from Debian.
install_packages() {
  local missing=() as_root=() package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

# Installs Intel's CPU runtime, PoCL, a current validator, the Khronos translator, DPC++ and a Python with PyOpenCL and
# scikit-build-core, and exports where they are. Each has its own prefix, since they need different LLVMs.
install_conda_packages() {
  if ! command -v micromamba >/dev/null; then
    echo "Without micromamba, Intel's CPU runtime, PoCL, a current spirv-val, llvm-spirv, DPC++ and PyOpenCL are left out."
    return 0
  fi
  local root=${XDG_CACHE_HOME:-$HOME/.cache}/ocl2spv/conda package
  for package in intel-opencl-rt pocl-cpu=7.1 spirv-tools llvm-spirv-19 dpcpp_impl_linux-64=2025.3.2 \
    "pyopencl scikit-build-core pip"; do
    local prefix=$root/${package%%[= ]*}
    [[ -e $prefix/.complete ]] && continue
    echo "Installing $package"
    rm -rf "$prefix"
    # shellcheck disable=SC2086 # It may be several.
    micromamba create -y -q -p "$prefix" -c conda-forge $package
    touch "$prefix/.complete"
  done
  export OCL2SPV_INTEL_VENDORS=$root/intel-opencl-rt/etc/OpenCL/vendors
  export OCL2SPV_POCL_VENDORS=$root/pocl-cpu/etc/OpenCL/vendors
  export OCL2SPV_SPIRV_VAL=$root/spirv-tools/bin/spirv-val
  export OCL2SPV_LLVM_SPIRV=$root/llvm-spirv-19/bin/llvm-spirv-19
  export OCL2SPV_DPCPP=$root/dpcpp_impl_linux-64
  export OCL2SPV_PYTHON=$root/pyopencl/bin/python
}

install_for_tests() {
  install_packages "${build_packages[@]}" "${test_packages[@]}"
  install_conda_packages
  install_drivers
}

# configure FOLDER [CMAKE ARGUMENT...]: a folder that exists keeps its generator.
configure() {
  local generator=(-G Ninja)
  [[ -e $1/CMakeCache.txt ]] && generator=()
  source scripts/headers.sh
  cmake -S . -B "$1" "${generator[@]}" "${@:2}"
}

# build FOLDER [TARGET...]
build() {
  cmake --build "$1" --parallel "$(nproc)" ${2:+--target} "${@:2}"
}

# For builds that are made once and not worked in: compiling each target as one file about halves the time.
one_file_per_target=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)

# The build with Clang, ASan and UBSan, which clang-tidy and the fuzzers also use.
configure_checked() {
  install_packages libclang-rt-22-dev lld-22
  configure build-checked -DCMAKE_BUILD_TYPE=Checked -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 \
    -DCMAKE_{C,CXX}_FLAGS="-DNDEBUG -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all" \
    -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld-22 -DOCL2SPV_FUZZ_SECONDS=5 -DOCL2SPV_{BUILD_TESTS,BUILD_FUZZERS,WERROR}=ON \
    "${one_file_per_target[@]}"
}
